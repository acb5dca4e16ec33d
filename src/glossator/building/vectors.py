"""Vector spaces: weighted contexts, reduced by a randomised singular value decomposition (Halko et al. 2011).

Work is cut into blocks that do not depend on the number of workers, so neither do the floating-point sums.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from glossator.base.kernels import Kernel
from glossator.base.store import FolderWriter
from glossator.base.tables import Array, Arrays, narrowed, offsets_of, top
from glossator.building.uses import VECTOR_USES, Sample
from glossator.building.workers import Shelf, Shelved, Workers
from glossator.corpus.contexts import FIRST_TERM, REACH, VIEWS, Rows
from glossator.corpus.kinds import Kind

_POWER = 0.4  # of the singular values
_ROUNDS = 1
_FEWEST_DIMENSIONS, _ROWS_A_DIMENSION = 24, 12
_BASIS_USES, _FEWEST_BASIS_ROWS, _MOST_BASIS_ROWS = 40, 4000, 20_000
_BLOCK_USES = 400_000
_BLOCK_ROWS, _BLOCK_PRODUCT = 2048, 256

Block = tuple[Shelved, Shelved, Shelved]


def write_spaces(
    writer: FolderWriter, workers: Workers, table: Arrays, samples: Sequence[Sample], dimensions: int
) -> None:
    contexts, kinds = table["term_contexts"][:-1], table["term_kinds"]
    counts = np.bincount(contexts, table["term_counts"] * (kinds & Kind.PHRASE == 0), FIRST_TERM)
    is_empty = np.bincount(contexts, kinds & Kind.EMPTY, FIRST_TERM) > 0
    surprises = np.array([view.surprises(counts, is_empty) for view in VIEWS])
    writer.add({"surprises": surprises})

    uses = table["term_counts"][table["row_terms"]]
    cuts = np.unique(np.cumsum(np.minimum(uses, VECTOR_USES) + 20) // _BLOCK_USES, return_index=True)[1].tolist()
    ranges = pairwise([*cuts, len(uses)])
    blocks = list(workers.map("Weighing contexts", _weigh, ranges, workers.shelf, samples, surprises))
    workers.shelf.discard(sample.windows for sample in samples)
    chosen = _basis_rows(uses, int(table["known_rows"][0]))
    for number, view in enumerate(VIEWS):
        arrays = _reduce(workers, [block[number] for block in blocks], chosen, view.columns(len(counts)), dimensions)
        writer.add(arrays, f"{view.name}.")


def _weigh(shelf: Shelf, samples: Sequence[Sample], surprises: Array, rows: tuple[int, int]) -> list[Block]:
    offsets = np.array([sample.offsets.load(rows[0], rows[1] + 1) for sample in samples], np.int64)
    places = offsets_of(offsets[:, -1] - offsets[:, 0])
    windows = np.empty((places[-1], 2 * REACH), np.uint16)
    for sample, own, (start, end) in zip(samples, offsets, pairwise(places), strict=True):
        sample.windows.load(own[0], own[-1], windows[start:end])
    offsets += (places[:-1] - offsets[:, 0])[:, None]
    weighed = (view.weigh(windows, offsets, own) for view, own in zip(VIEWS, surprises, strict=True))
    return [(shelf.put(part.offsets), shelf.put(part.columns), shelf.put(part.values)) for part in weighed]


def _basis_rows(counts: Array, known: int) -> Array:
    """Which rows settle the basis: the best attested, above all the first `known`. Rarer ones would add only noise."""
    size = np.clip(np.count_nonzero(counts >= _BASIS_USES), _FEWEST_BASIS_ROWS, _MOST_BASIS_ROWS)
    chosen = np.zeros(len(counts), bool)
    chosen[top(counts * np.where(np.arange(len(counts)) < known, 3, 1), int(size))] = True
    return chosen


def _reduce(
    workers: Workers, blocks: Sequence[Block], chosen: Array, columns: int, dimensions: int
) -> dict[str, Array]:
    """The rows' vectors, and the basis that turns any other row of contexts into one. Both are stored in 8 bits."""
    basis = _quantised(workers, _basis(workers, _gathered(blocks, chosen), columns, dimensions))
    vectors = workers.map_here("Making vectors", _projected, blocks, *basis)
    rows = np.concatenate([np.empty((0, dimensions), np.int8), *vectors])
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.int32).clip(1), dtype=np.float32)
    return {"basis": basis[0], "basis_scales": basis[1], "vectors": rows, "lengths": lengths}


def _basis(workers: Workers, rows: Rows, columns: int, dimensions: int) -> Array:
    size = len(rows.offsets) - 1
    matrix = sparse.csr_array((rows.values, rows.columns, narrowed(rows.offsets)), (size, columns)).tocsc()
    by_columns = Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data)
    left = np.random.default_rng(0).integers(0, 2, (size, dimensions), np.int8).astype(np.float32) - 0.5
    basis = np.empty((columns, dimensions), np.float32)
    for turn in range(_ROUNDS + 1):
        if turn:
            _product(workers, rows, basis, left)
            _orthogonalise(workers, left, -1)
        _product(workers, by_columns, left, basis)
    # Now basis = V S. A row times V S^(power - 1) is its row of U S^power.
    _orthogonalise(workers, basis, _POWER - 2)
    # With nearly as many dimensions as rows, each row would have one to itself, and resemble no other.
    basis[:, max(_FEWEST_DIMENSIONS, size // _ROWS_A_DIMENSION) :] = 0
    return basis


def _product(workers: Workers, rows: Rows, dense: Array, out: Array) -> None:
    """Fetching rows of `dense` is what takes the time, so it is first cut to 8 bits."""
    steps, scales = _quantised(workers, dense)

    def block(start: int) -> None:
        offsets = rows.offsets[start : start + _BLOCK_PRODUCT + 1]
        _multiply(offsets, rows.columns, rows.values, steps, scales, out[start : start + _BLOCK_PRODUCT])

    workers.each(block, range(0, len(out), _BLOCK_PRODUCT))


def _orthogonalise(workers: Workers, matrix: Array, power: float) -> None:
    """Turn the columns to their principal axes in place, and scale each by its singular value to `power`."""
    blocks = _blocks(matrix)
    gram = sum(workers.each(lambda block: block.T @ block, blocks), np.zeros((matrix.shape[1],) * 2))
    squares, axes = (part[..., ::-1] for part in np.linalg.eigh(gram))
    real = squares > squares[0] * 1e-7  # a tiny corpus has fewer dimensions than were asked for
    turn = (axes * np.where(real, squares, 1) ** (power / 2) * real).astype(np.float32)
    workers.each(lambda block: np.copyto(block, block @ turn), blocks)


def _blocks(matrix: Array) -> list[Array]:
    return [matrix[start : start + _BLOCK_ROWS] for start in range(0, len(matrix), _BLOCK_ROWS)]


def _gathered(blocks: Sequence[Block], chosen: Array) -> Rows:
    """The chosen rows of the blocks, as one matrix."""
    lengths = [np.diff(block[0].load()) for block in blocks]
    offsets = offsets_of(np.concatenate([np.empty(0, int), *lengths])[chosen])
    rows, row, cell = Rows(offsets, np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.float32)), 0, 0
    for block, own in zip(blocks, lengths, strict=True):
        kept = chosen[row : row + len(own)].repeat(own)
        if size := int(kept.sum()):
            for shelved, column in zip(block[1:], (rows.columns, rows.values), strict=True):
                column[cell : cell + size] = shelved.load()[kept]
        row, cell = row + len(own), cell + size
    return rows


def _projected(steps: Array, scales: Array, block: Block) -> Array:
    vectors = np.empty((len(block[0]) - 1, steps.shape[1]), np.float32)
    _multiply(*(array.load() for array in block), steps, scales, vectors)
    return _steps(vectors)[0]


def _quantised(workers: Workers, matrix: Array) -> tuple[Array, Array]:
    steps, scales = zip(*workers.each(_steps, _blocks(matrix) or [matrix]), strict=True)
    return np.concatenate(steps), np.concatenate(scales)


def _steps(matrix: Array) -> tuple[Array, Array]:
    """Whole numbers of 8 bits, and each row's scale. Overwrites `matrix`."""
    scales = np.maximum(matrix.max(axis=1), -matrix.min(axis=1)) / 127 + np.float32(1e-30)
    matrix /= scales[:, None]
    return np.rint(matrix, out=matrix).astype(np.int8), scales


@Kernel
def _multiply(offsets: Array, columns: Array, values: Array, steps: Array, scales: Array, out: Array) -> None:
    """Four cells at a time, so that the rows they fetch are awaited together. Many times as fast as scipy."""
    for row in range(len(out)):
        total, at, end = out[row], offsets[row], offsets[row + 1]
        total[:] = 0
        while at + 4 <= end:
            i, j, k, m = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
            a, b, c, d = steps[i], steps[j], steps[k], steps[m]
            w, x = values[at] * scales[i], values[at + 1] * scales[j]
            y, z = values[at + 2] * scales[k], values[at + 3] * scales[m]
            for place in range(len(total)):
                total[place] += (w * a[place] + x * b[place]) + (y * c[place] + z * d[place])
            at += 4
        for last in range(at, end):
            a, w = steps[columns[last]], values[last] * scales[columns[last]]
            for place in range(len(total)):
                total[place] += w * a[place]
