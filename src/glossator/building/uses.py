"""Samples of each term's uses: the stored index, and the windows that vectors are made from.

Whether a use is sampled depends on its position in the whole stream alone, so any sharding gives the same sample.
"""

from dataclasses import dataclass

import numpy as np

from glossator.building.forms import Part
from glossator.building.phrases import PLACE_BITS
from glossator.building.workers import Shelf, Shelved
from glossator.corpus.contexts import REACH
from glossator.kernels import Kernel
from glossator.tables import Array

PLACE = (1 << PLACE_BITS) - 1
_ALWAYS = 1 << 32
_MIX = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True)
class Plan:
    """What to sample. The table of terms has a last row for whatever is no term."""

    form_terms: Shelved
    phrase_terms: Shelved
    contexts: Shelved
    rows: Shelved  # term -> row of vectors, or -1
    row_lengths: Shelved  # in tokens
    chances: Shelved  # two columns, out of 2**32: of going into the index, and into a vector


@dataclass(frozen=True)
class Sample:
    index: Shelved
    windows: Shelved  # by row
    offsets: Shelved  # where each row's windows start


def chances(counts: Array, most: int) -> Array:
    """For each term, the chance that gives about `most` uses."""
    return np.minimum(most / np.maximum(counts, 1) * _ALWAYS, _ALWAYS).astype(np.int64)


def index_limit(counts: Array, room: int, least: int) -> int:
    """The most uses to index for a term, if all terms together may have `room`."""
    ascending = np.sort(counts)
    needed = ascending.cumsum() + ascending * np.arange(len(counts))[::-1]
    return max(least, int(ascending[: needed.searchsorted(room, "right")].max(initial=0)))


def sample_uses(shelf: Shelf, plan: Plan, task: tuple[Part, Shelved]) -> Sample:
    part, matches = task
    terms, phrases, odds, rows = (
        part.load(plan.form_terms.load()),
        matches.load(),
        plan.chances.load(),
        plan.rows.load(),
    )
    index, chosen = _sampled(terms, phrases, plan.phrase_terms.load(), odds, rows, part.start)
    lengths = plan.row_lengths.load()
    contexts = np.pad(part.load(plan.contexts.load()), REACH)
    windows, offsets = _windows(contexts, chosen, lengths)
    return Sample(shelf.put(index), shelf.put(windows), shelf.put(offsets))


@Kernel
def _sampled(
    terms: Array, phrases: Array, phrase_terms: Array, odds: Array, rows: Array, start: int
) -> tuple[Array, Array]:
    """Uses for the index, by term and position in the stream, and for vectors, by row and position in the part."""
    size = len(terms) + len(phrases)
    index, chosen = np.empty(size, np.int64), np.empty(size, np.int64)
    indexed = taken = 0
    for use in range(size):
        if use < len(terms):
            term, at = np.int64(terms[use]), use
        else:
            term, at = phrase_terms[phrases[use - len(terms)] >> PLACE_BITS], phrases[use - len(terms)] & PLACE
        mixed = np.uint64(start + at) * _MIX
        draw = np.int64((mixed ^ mixed >> np.uint64(32)) * _MIX >> np.uint64(32))
        index[indexed], chosen[taken] = term << PLACE_BITS | start + at, np.int64(rows[term]) << PLACE_BITS | at
        indexed += draw < odds[term, 0]
        taken += draw < odds[term, 1]
    return index[:indexed], chosen[:taken]


@Kernel
def _windows(padded: Array, uses: Array, lengths: Array) -> tuple[Array, Array]:
    offsets = np.zeros(len(lengths) + 2, np.int32)
    for use in uses:
        offsets[(use >> PLACE_BITS) + 2] += 1
    offsets = offsets.cumsum().astype(np.int32)
    windows = np.empty((len(uses), 2 * REACH), np.uint16)
    for use in uses:
        row, at = use >> PLACE_BITS, np.uint64(use & PLACE)
        place, after = offsets[row + 1], at + np.uint64(REACH + lengths[row])
        offsets[row + 1] += 1
        for step in range(REACH):
            windows[place, step] = padded[at + np.uint64(step)]
            windows[place, REACH + step] = padded[after + np.uint64(step)]
    return windows, offsets[:-1]
