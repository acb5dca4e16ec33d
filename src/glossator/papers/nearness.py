"""Near word lists, and the matrix N_W of them all (Gábor et al. 2005, section 2.1)."""

from functools import cached_property

import numpy as np
from scipy import sparse

from glossator.base.tables import Array, top
from glossator.corpus.lookup import Term, all_positions
from glossator.corpus.view import Corpus
from glossator.papers.measures import google_distance, near
from glossator.papers.vocabulary import NetworkVocabulary
from glossator.papers.windows import NO_WORD, count_around, forms_around, strongest


class NearWords:
    """One measure over one vocabulary's words. No word is near itself."""

    def __init__(self, corpus: Corpus, vocabulary: NetworkVocabulary, measure: str, length: int) -> None:
        self._corpus, self._vocabulary, self._measure, self._length = corpus, vocabulary, measure, length

    @cached_property
    def lists(self) -> sparse.csr_array:
        """Row i is the feature vector of word i."""
        columns, uses = self._vocabulary.columns, self._vocabulary.uses

        def find(tokens: Array) -> tuple[Array, Array, Array]:
            words = columns.take(tokens, mode="clip")
            starts = np.flatnonzero(words != NO_WORD)
            return words[starts], starts, starts + 1

        pairs, _ = count_around(self._corpus.stream, find, uses, columns, len(uses))
        rows = np.arange(len(uses), dtype=np.uint16).repeat(np.diff(pairs.indptr))
        pairs.data = self._weigh(pairs.data, uses[rows], uses[pairs.indices]) * (rows != pairs.indices)
        return strongest(pairs, self._length)

    def features(self, term: Term) -> Array:
        """The input x: the feature vector of any word or phrase."""
        place = self._place(term)
        if len(place):
            return self.lists[place].toarray()[0]
        values = np.fmax(self.measured(term), 0)
        values[top(values, len(values))[self._length :]] = 0
        return values

    def measured(self, term: Term) -> Array:
        """The measure between a term and each word; NaN where they never meet."""
        corpus, vocabulary = self._corpus, self._vocabulary
        forms = forms_around(corpus.stream, all_positions(corpus, term), term.length)
        words, pairs = np.unique(vocabulary.columns.take(forms, mode="clip"), return_counts=True)
        words, pairs = words[words != NO_WORD], pairs[words != NO_WORD]
        values = np.full(len(vocabulary.words), np.nan, np.float32)
        values[words] = self._weigh(pairs, term.count, vocabulary.uses[words])
        values[self._place(term)] = np.nan
        return values

    def _place(self, term: Term) -> Array:
        """The word that a term is, if any: `Bush` is not `bush`."""
        corpus = self._corpus
        words = corpus.term_words[[term.number] if term.number >= 0 else []]
        return self._vocabulary.places(words[corpus.word_terms[words] == term.number])

    def _weigh(self, pairs: Array, first: Array | float, second: Array) -> Array:
        if self._measure == "near":
            return near(pairs, first, second).astype(np.float32, copy=False)
        distances = google_distance(pairs, first, second, len(self._corpus.stream))
        return (1 - distances).astype(np.float32, copy=False)
