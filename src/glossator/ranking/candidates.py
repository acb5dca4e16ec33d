"""The candidates of a batch of queries, in flat arrays."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from glossator.base.tables import Array, offsets_of


class Candidates:
    """Query q has the candidates `offsets[q]:offsets[q + 1]`, and may have none.

    Each feature's own container extends this with arrays that say what its candidates are.
    """

    def __init__(self, sizes: Array | Sequence[int]) -> None:
        self.sizes = np.asarray(sizes, np.int64)
        self.offsets = offsets_of(self.sizes)

    def __len__(self) -> int:
        return int(self.offsets[-1])

    @cached_property
    def owners(self) -> Array:
        """The query of each candidate."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def slices(self) -> Iterator[slice]:
        """The candidates of each query."""
        return (slice(first, end) for first, end in pairwise(self.offsets.tolist()))

    def sum(self, values: Array) -> Array:
        """For each query."""
        return np.bincount(self.owners, values, len(self.sizes))

    def mean(self, values: Array) -> Array:
        """For each query; 0 if it has no candidates."""
        return self.sum(values) / np.maximum(self.sizes, 1)

    def max(self, values: Array, empty: float = 0) -> Array:
        """For each query; `empty` if it has no candidates."""
        result = np.full(len(self.sizes), empty, values.dtype)
        filled = self.sizes > 0
        result[filled] = np.maximum.reduceat(values, self.offsets[:-1][filled])
        return result

    def gap(self, values: Array) -> Array:
        """Each candidate's value less the highest of its query."""
        return values - self.max(values)[self.owners]

    def softmax(self, scores: Array) -> Array:
        """Shares that add up to 1 for each query."""
        return np.exp(log_shares(scores, self.offsets))

    def best(self, scores: Array, most: int) -> tuple[Array, Array]:
        """The best candidates, by query and then best first, and their ranks."""
        return best_each(self.owners, scores, most)


def best_each(owners: Array, scores: Array, most: int) -> tuple[Array, Array]:
    """The places of each owner's highest scores, by owner and then best first, and their ranks."""
    order = np.lexsort((-scores, owners))
    ranks = np.arange(len(order)) - owners[order].searchsorted(owners[order])
    return order[ranks < most], ranks[ranks < most]


def log_shares(scores: Array, offsets: Array) -> Array:
    """The log of the softmax within each query."""
    sizes = np.diff(offsets)
    starts, sizes = offsets[:-1][sizes > 0], sizes[sizes > 0]
    shifted = scores - np.maximum.reduceat(scores, starts).repeat(sizes)
    return shifted - np.log(np.add.reduceat(np.exp(shifted), starts)).repeat(sizes)
