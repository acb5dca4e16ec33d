"""Adds up the shards' tallies one range of keys at a time, so that memory holds a range and never the whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from glossator.base.tables import Array, narrowed
from glossator.base.tally import Tally, merged
from glossator.building.workers import Shelf, Shelved, Workers

_STEP = 2048


@dataclass(frozen=True)
class ShelvedTally:
    keys: Shelved
    counts: Shelved
    signposts: Array  # every _STEP-th key

    @classmethod
    def of(cls, shelf: Shelf, tally: Tally) -> "ShelvedTally":
        return cls(
            shelf.put(tally.keys),
            shelf.put(tally.counts.astype(np.min_scalar_type(tally.counts.max(initial=0)))),
            tally.keys[::_STEP].copy(),
        )

    def between(self, low: np.integer, high: np.integer) -> Tally:
        start = max(int(self.signposts.searchsorted(low)) - 1, 0) * _STEP
        keys = self.keys.load(start, min(int(self.signposts.searchsorted(high)) * _STEP, len(self.keys)))
        first, last = keys.searchsorted([low, high]).tolist()
        return Tally(keys[first:last], self.counts.load(start + first, start + last))


def add_up(workers: Workers, tallies: Sequence[ShelvedTally], floor: int, size: int) -> Callable[[], tuple[Tally, int]]:
    """Start tasks of about `size` keys. The result gives the keys whose sum reaches `floor`, and how many did not."""
    signposts = np.sort(np.concatenate([tally.signposts for tally in tallies]))
    cuts = np.unique(np.append(signposts[:: size // _STEP + 1], np.array([0, -1]).astype(signposts.dtype)))
    ranges = workers.map("Adding up", _summed, pairwise(cuts), tallies, floor)

    def result() -> tuple[Tally, int]:
        sums, dropped = zip(*ranges, strict=True)
        workers.shelf.discard(array for tally in tallies for array in (tally.keys, tally.counts))
        return Tally(*map(np.concatenate, zip(*sums, strict=True))), sum(dropped)

    return result


def _summed(tallies: Sequence[ShelvedTally], floor: int, keys: tuple[np.integer, np.integer]) -> tuple[Tally, int]:
    whole = merged([tally.between(*keys) for tally in tallies])
    kept = whole.at_least(floor)
    return Tally(kept.keys, narrowed(kept.counts)), len(whole.keys) - len(kept.keys)
