"""A hash table that numbers 64-bit keys in the order in which they are first met."""

import numpy as np

from glossator.base.kernels import Kernel
from glossator.base.tables import Array

SPREAD = np.uint64(0x9E3779B97F4A7C15)


class Numbering:
    def __init__(self) -> None:
        self.size = 0
        self.table = np.zeros((1 << 14, 2), np.uint64)  # a key, and its number plus one

    def add(self, keys: Array) -> tuple[Array, Array]:
        """The number of each key, and where in `keys` the new ones first stand."""
        numbers, firsts = np.empty(len(keys), np.uint32), np.empty(len(keys), np.int64)
        done, before = 0, self.size
        while True:
            done, self.size = _add(self.table, keys, done, self.size, numbers, firsts[self.size - before :])
            if done == len(keys):
                return numbers, firsts[: self.size - before]
            old, self.table = self.table, np.zeros((len(self.table) * (4 if self.size < 1e6 else 2), 2), np.uint64)
            _move(old, self.table)


@Kernel
def slot_of(table: Array, key: np.uint64) -> np.uint64:
    """The row that holds `key`, or the empty one that would."""
    mask = np.uint64(len(table) - 1)
    slot = (key * SPREAD >> np.uint64(32)) & mask
    while table[slot, 0] != key and table[slot, 1]:
        slot = (slot + np.uint64(1)) & mask
    return slot


@Kernel
def _add(table: Array, keys: Array, start: int, size: int, numbers: Array, firsts: Array) -> tuple[int, int]:
    """Go on until the table is two thirds full."""
    before = size
    for at in range(start, len(keys)):
        slot = slot_of(table, keys[at])
        if not table[slot, 1]:
            if 3 * size >= 2 * len(table):
                return at, size
            firsts[size - before] = at
            size += 1
            table[slot, 0], table[slot, 1] = keys[at], size
        numbers[at] = table[slot, 1] - np.uint64(1)
    return len(keys), size


@Kernel
def _move(old: Array, new: Array) -> None:
    for row in range(len(old)):
        if old[row, 1]:
            slot = slot_of(new, old[row, 0])
            new[slot, 0], new[slot, 1] = old[row, 0], old[row, 1]
