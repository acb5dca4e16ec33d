"""Vector spaces: weighted contexts, reduced by a randomised singular value decomposition (Halko et al. 2011).

Work is cut into blocks that do not depend on the number of workers, so neither do the floating-point sums.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from glossator.building.uses import VECTOR_USES, Sample
from glossator.building.workers import Shelf, Shelved, Workers
from glossator.corpus.contexts import FIRST_TERM, REACH, VIEWS, Rows
from glossator.corpus.kinds import Kind
from glossator.kernels import Kernel
from glossator.store import Writer
from glossator.tables import Array, Arrays, offsets_of, top

_POWER = 0.4  # of the singular values
_ROUNDS = 1
_BASIS_USES, _FEWEST_BASIS_ROWS, _MOST_BASIS_ROWS = 40, 4000, 20_000
_BLOCK_USES = 400_000
_BLOCK_ROWS = 4096

Block = tuple[Shelved, Shelved, Shelved]


def write_spaces(writer: Writer, workers: Workers, table: Arrays, samples: Sequence[Sample], dimensions: int) -> None:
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
    basis = _basis(workers, _gathered(blocks, chosen), columns, dimensions)
    vectors = workers.map_here("Making vectors", _projected, blocks, basis)
    rows = np.concatenate([np.empty((0, dimensions), np.int8), *vectors])
    steps, scales = map(np.concatenate, zip(*workers.each(_quantised, _blocks(basis)), strict=True))
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.int32).clip(1), dtype=np.float32)
    return {"basis": steps, "basis_scales": scales, "vectors": rows, "lengths": lengths}


def _basis(workers: Workers, rows: Rows, columns: int, dimensions: int) -> Array:
    size = len(rows.offsets) - 1
    spans = [slice(start, start + _BLOCK_ROWS) for start in range(0, size, _BLOCK_ROWS)]
    basis = np.empty((columns, dimensions), np.float32)
    left = np.random.default_rng(0).integers(0, 2, (size, dimensions), np.int8).astype(np.float32) - 0.5

    def gather(span: slice) -> None:
        _multiply(rows.offsets[span.start : span.stop + 1], rows.columns, rows.values, basis, left[span])

    def scatter(share: int) -> None:
        _multiply_transposed(rows.offsets, rows.columns, rows.values, left, share, workers.count, basis)

    for turn in range(_ROUNDS + 1):
        if turn:
            workers.each(gather, spans)
            _orthogonalise(workers, left, -1)
        basis[:] = 0
        workers.each(scatter, range(workers.count))
    # Now basis = V S. A row times V S^(power - 1) is its row of U S^power.
    _orthogonalise(workers, basis, _POWER - 2)
    return basis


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
    lengths, columns, values, first = [np.empty(0, int)], [np.empty(0, np.int32)], [np.empty(0, np.float32)], 0
    for block in blocks:
        kept = chosen[first : first + len(block[0]) - 1]
        first += len(kept)
        if kept.any():
            own = np.diff(block[0].load())
            cells = kept.repeat(own)
            lengths.append(own[kept])
            columns.append(block[1].load()[cells])
            values.append(block[2].load()[cells])
    return Rows(offsets_of(np.concatenate(lengths)), np.concatenate(columns), np.concatenate(values))


def _projected(basis: Array, block: Block) -> Array:
    vectors = np.empty((len(block[0]) - 1, basis.shape[1]), np.float32)
    _multiply(*(array.load() for array in block), basis, vectors)
    return _quantised(vectors)[0]


def _quantised(matrix: Array) -> tuple[Array, Array]:
    """Steps and each row's scale. Overwrites `matrix`."""
    scales = np.maximum(matrix.max(axis=1), -matrix.min(axis=1)) / 127 + np.float32(1e-30)
    matrix /= scales[:, None]
    return np.rint(matrix, out=matrix).astype(np.int8), scales


@Kernel
def _multiply(offsets: Array, columns: Array, values: Array, dense: Array, out: Array) -> None:
    """Four cells at a time, so that the rows they fetch are awaited together. Several times as fast as scipy."""
    for row in range(len(out)):
        total, at, end = out[row], offsets[row], offsets[row + 1]
        total[:] = 0
        while at + 4 <= end:
            a, b, c, d = dense[columns[at]], dense[columns[at + 1]], dense[columns[at + 2]], dense[columns[at + 3]]
            w, x, y, z = values[at], values[at + 1], values[at + 2], values[at + 3]
            for place in range(len(total)):
                total[place] += (w * a[place] + x * b[place]) + (y * c[place] + z * d[place])
            at += 4
        for last in range(at, end):
            a, w = dense[columns[last]], values[last]
            for place in range(len(total)):
                total[place] += w * a[place]


@Kernel
def _multiply_transposed(
    offsets: Array, columns: Array, values: Array, dense: Array, share: int, shares: int, out: Array
) -> None:
    """Add to one share of the rows of `out`."""
    for row in range(len(dense)):
        source = dense[row]
        for at in range(offsets[row], offsets[row + 1]):
            if np.uint32(columns[at] >> 2) % np.uint32(shares) == share:
                total, value = out[columns[at]], values[at]
                for place in range(len(total)):
                    total[place] += value * source[place]
