"""Many small look-ups in the corpus's two vector spaces, which are quicker if the products are scaled, not the rows."""

from functools import cached_property

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.view import Corpus

_SAMPLE = 2000


class Vectors:
    """Row -1, like term -1, has no vector and gives zeros."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.dimensions: int = corpus.spaces[0].steps.shape[1]
        empty = np.zeros((1, self.dimensions), np.int8)
        self._steps = [np.asarray(space.steps) if len(space.steps) else empty for space in corpus.spaces]
        lengths = np.array([corpus.arrays[f"{space.view.name}.lengths"] for space in corpus.spaces])
        self._scales = np.hstack([1 / lengths, np.zeros((2, 1), np.float32)])

    def rows(self, terms: Array) -> Array:
        return np.where(terms >= 0, self.corpus.term_rows[terms], -1)

    def raw(self, rows: Array) -> tuple[Array, Array]:
        """Spaces by rows by dimensions, and the factors that would make them unit vectors."""
        vectors = np.empty((2, len(rows), self.dimensions), np.float32)
        vectors[0], vectors[1] = self._steps[0].take(rows, axis=0), self._steps[1].take(rows, axis=0)
        return vectors, self._scales.take(rows, axis=1)[..., None]

    def unit(self, rows: Array) -> Array:
        vectors, scales = self.raw(rows)
        vectors *= scales
        return vectors

    @cached_property
    def spread(self) -> Array:
        """For each space, how much the vectors vary in each dimension, against 1 on average."""
        rows = np.arange(-1, min(len(self.corpus.row_terms), _SAMPLE))
        spread = np.sqrt((self.unit(rows) ** 2).mean(axis=1))
        used = (spread > 0).sum(axis=1, keepdims=True)  # a tiny corpus leaves some empty
        return (spread * used / (spread.sum(axis=1, keepdims=True) + 1e-9)).clip(0.7, 3).astype(np.float32)
