"""The one-tier network over a few synsets, solved directly from the index of uses, with no pass over the corpus."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term, term_at
from glossator.corpus.view import Corpus
from glossator.papers.measures import near
from glossator.papers.windows import forms_around
from glossator.tables import Array, offsets_of, top

_NEAR_WORDS, _USES, _RIDGE = 100, 500, 0.1


class Shortlist:
    """Keep one for a model's life: it remembers the near word lists that it has estimated."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._known = lru_cache(1 << 16)(lambda number: self._near_words(term_at(corpus, number)))

    def activities(self, term: Term, synsets: Array, hidden: int = -1) -> Array:
        """The a that minimises |x - Qa|² + ridge |a|², with x and the columns of Q = N_W W_S at length 1.

        Any synset may take part, so P(word | synset) is from SemCor's counts plus one. The word `hidden` is left out.
        """
        corpus, wordnet = self._corpus, self._corpus.wordnet
        owners, senses = wordnet.synset_senses.take(synsets)
        kept = (corpus.sense_terms[senses] >= 0) & (wordnet.sense_word[senses] != hidden)
        terms, places = np.unique(corpus.sense_terms[senses[kept]], return_inverse=True)
        lists = [self._near_words(term), *map(self._known, terms.tolist())]
        words, values = map(np.concatenate, zip(*lists, strict=True))
        n = sparse.csr_array((values, np.unique(words, return_inverse=True)[1], offsets_of([len(w) for w, _ in lists])))
        mixing = sparse.csr_array(
            (np.r_[1.0, wordnet.sense_count[senses[kept]] + 1.0], (np.r_[0, owners[kept] + 1], np.r_[0, places + 1])),
            (len(synsets) + 1, len(lists)),
        )
        vectors = mixing @ n
        products = (vectors @ vectors.T).toarray()
        lengths = np.sqrt(products.diagonal()) + 1e-30
        cosines = products / lengths / lengths[:, None]
        return np.linalg.solve(cosines[1:, 1:] + _RIDGE * np.eye(len(synsets)), cosines[1:, 0])

    def _near_words(self, term: Term) -> tuple[Array, Array]:
        corpus, positions = self._corpus, term.sample(_USES)
        terms = corpus.terms_of(forms_around(corpus.stream, positions, term.length))
        terms, pairs = np.unique(terms[(terms >= 0) & (corpus.kinds[terms] & Kind.MARK == 0)], return_counts=True)
        values = near(pairs * term.count / max(len(positions), 1), term.count, corpus.counts[terms])
        best = top(values, _NEAR_WORDS)
        return np.r_[terms[best], -1], np.r_[values[best], 0]  # never empty, so that the matrix has a column
