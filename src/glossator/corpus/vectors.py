"""The vectors of terms, in both of the corpus's spaces at once."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.lookup import Term
from glossator.corpus.view import Corpus

_FOLDED_USES = 1000


def rows_of(corpus: Corpus, terms: Array) -> Array:
    """Term -1, like a term without a stored vector, has row -1."""
    return np.where(terms >= 0, corpus.term_rows[terms], -1)


def vectors_at(corpus: Corpus, rows: Array) -> Array:
    """Unit vectors: spaces by rows by dimensions. Row -1 gives zeros."""
    return np.array([space.vectors(rows) for space in corpus.spaces])


def vectors_of(corpus: Corpus, terms: Sequence[Term]) -> list[Array]:
    """For each space, a unit vector a term: the stored one, or one made from its uses."""
    rows = rows_of(corpus, np.array([term.number for term in terms], np.int64))
    matrices = list(vectors_at(corpus, rows))
    for place in np.flatnonzero(rows < 0).tolist():
        term = terms[place]
        windows = corpus.windows(corpus.around(term.sample(_FOLDED_USES), term.length))
        for space, matrix in zip(corpus.spaces, matrices, strict=True):
            matrix[place] = space.embed(windows)
    return matrices
