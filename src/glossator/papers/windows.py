"""Counts the words within two tokens of each use of a word or unit. Both papers start from such counts.

Punctuation takes up a place in a window, and the end of a sentence closes it.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy import sparse

from glossator.base.kernels import Kernel
from glossator.base.progress import track
from glossator.base.tables import Array, narrowed, offsets_of
from glossator.corpus.stream import SENTENCE_END, Stream

PLACES = (-2, -1, 1, 2)
NO_WORD = 0xFFFF
Finder = Callable[[Array], tuple[Array, Array, Array]]
"""From a piece of the stream to the row, the start and the end of each use in it."""

_PIECE = 1 << 20


def forms_around(stream: Stream, positions: Array, lengths: Array | int) -> Array:
    """The forms at the four places around each use; a break for a place outside the sentence."""
    last = positions + lengths - 1
    forms = stream.at(np.stack([positions - 2, positions - 1, last + 1, last + 2], axis=1))
    forms[:, [0, 3]] *= forms[:, [1, 2]] > SENTENCE_END
    return forms


def count_around(
    stream: Stream, find: Finder, uses: Array, columns: Array, width: int, *, by_place: bool = False, floor: int = 1
) -> tuple[sparse.csr_array, Array]:
    """How often each of `width` words stands around each row's uses; and the position of one use of each row.

    `uses` holds the number of uses of each row. `columns` gives each form's word or NO_WORD, and its last entry stands
    for all rarer forms. With `by_place` each of the four places has its own `width` columns.
    """
    # Filing the windows by row lets one dense accumulator count each row in turn, with no sorting.
    offsets, positions = offsets_of(uses), np.zeros(len(uses), np.int64)
    windows, cursors, origin = np.full((offsets[-1], len(PLACES)), NO_WORD, np.uint16), offsets[:-1].copy(), 0
    for piece in track(stream.counted(_PIECE), "Counting neighbours", -(-len(stream) // _PIECE)):
        _file(piece, *find(piece), columns, offsets, cursors, windows, origin, positions)
        origin += len(piece) - 1
    shifts = np.arange(len(PLACES)) * width * by_place
    counts, words, row_ends = _count(windows, offsets, shifts, shifts[-1] + width, floor)
    return sparse.csr_array((counts, words, narrowed(row_ends)), (len(uses), shifts[-1] + width)), positions


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The `count` highest positive entries of each row of float32. Ties go to the earlier column."""
    wanted = matrix.data > 0
    for start, end in pairwise(matrix.indptr.tolist()):
        if end - start > count:
            # Positive floats sort as their bits do, so one integer holds the value and breaks its ties.
            keys = matrix.data[start:end].view(np.int32).astype(np.int64) << 32 | NO_WORD - matrix.indices[start:end]
            wanted[start:end] &= keys >= np.partition(keys, -count)[-count]
    kept = np.flatnonzero(wanted)
    row_ends = kept.searchsorted(matrix.indptr).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept].astype(np.int32), row_ends), matrix.shape)


@Kernel
def _file(
    tokens: Array,
    rows: Array,
    starts: Array,
    ends: Array,
    columns: Array,
    offsets: Array,
    cursors: Array,
    windows: Array,
    origin: int,
    positions: Array,
) -> None:
    rarest = len(columns) - 1
    for use in range(len(rows)):
        row, start, end = rows[use], starts[use], ends[use]
        if cursors[row] == offsets[row + 1]:
            continue
        at = cursors[row]
        if at == offsets[row]:
            positions[row] = origin + start
        cursors[row] += 1
        if tokens[start - 1] > SENTENCE_END:
            windows[at, 0] = columns[min(tokens[start - 2], rarest)]
            windows[at, 1] = columns[min(tokens[start - 1], rarest)]
        if tokens[end] > SENTENCE_END:
            windows[at, 2] = columns[min(tokens[end], rarest)]
            windows[at, 3] = columns[min(tokens[end + 1], rarest)]


@Kernel
def _count(windows: Array, offsets: Array, shifts: Array, width: int, floor: int) -> tuple[Array, Array, Array]:
    room = np.minimum((offsets[1:] - offsets[:-1]) * len(shifts) // floor, width).sum()
    counts, words, row_ends = np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(len(offsets), np.int64)
    sums, met = np.zeros(width + 1, np.int64), np.empty(width + 2, np.int32)
    out = 0
    for row in range(len(offsets) - 1):
        distinct = 0
        for at in range(offsets[row], offsets[row + 1]):
            for place in range(len(PLACES)):
                word = width if windows[at, place] == NO_WORD else windows[at, place] + shifts[place]
                met[distinct] = word
                distinct += sums[word] == 0
                sums[word] += 1
        for word in met[:distinct]:
            if word < width and sums[word] >= floor:
                counts[out], words[out] = sums[word], word
                out += 1
            sums[word] = 0
        row_ends[row + 1] = out
    return counts[:out], words[:out], row_ends
