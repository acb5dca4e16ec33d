"""Counting integer keys by sorting, and adding such counts up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glossator.base.kernels import Kernel
from glossator.base.tables import Array


class Tally(NamedTuple):
    """Distinct keys in ascending order, with their counts."""

    keys: Array
    counts: Array

    def at_least(self, floor: int | Array) -> "Tally":
        kept = np.flatnonzero(self.counts >= floor)
        return Tally(self.keys[kept], self.counts[kept])


def tally(keys: Array) -> Tally:
    """Count the keys of one shard. Sorts `keys` in place."""
    keys.sort()
    return Tally(*_runs(keys))


def merged(tallies: Sequence[Tally]) -> Tally:
    """The sum of one or more tallies."""
    if len(tallies) == 1:
        return Tally(tallies[0].keys, tallies[0].counts.astype(np.int64))
    half = len(tallies) // 2
    return Tally(*_merge(*merged(tallies[:half]), *merged(tallies[half:])))


@Kernel
def _runs(keys: Array) -> tuple[Array, Array]:
    distinct, ends = np.empty_like(keys), np.empty(len(keys), np.uint32)
    count = 0
    for at in range(len(keys)):  # free of branches, which would be mispredicted
        distinct[count], ends[count] = keys[at], at + 1
        count += at + 1 == len(keys) or keys[at + 1] != keys[at]
    for at in range(count - 1, 0, -1):
        ends[at] -= ends[at - 1]
    return distinct[:count], ends[:count]


@Kernel
def _merge(keys_a: Array, counts_a: Array, keys_b: Array, counts_b: Array) -> tuple[Array, Array]:
    size = len(keys_a) + len(keys_b)
    keys, counts = np.empty(size, keys_a.dtype), np.empty(size, np.int64)
    a = b = out = np.uint64(0)
    while a < len(keys_a) and b < len(keys_b):
        key_a, key_b = keys_a[a], keys_b[b]
        keys[out] = min(key_a, key_b)
        counts[out] = counts_a[a] * (key_a <= key_b) + counts_b[b] * (key_b <= key_a)
        a, b, out = a + np.uint64(key_a <= key_b), b + np.uint64(key_b <= key_a), out + np.uint64(1)
    end = np.int64(out)
    for rest_keys, rest_counts in ((keys_a[a:], counts_a[a:]), (keys_b[b:], counts_b[b:])):
        for at in range(len(rest_keys)):
            keys[end], counts[end] = rest_keys[at], rest_counts[at]
            end += 1
    return keys[:end], counts[:end]
