"""Keyness: the log of how much commoner a word is in this corpus than in general English."""

from functools import cached_property

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.view import Corpus
from glossator.english.frequencies import RAREST, rates_of, word_rates


class Keyness:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def of(self, counts: Array, rates: Array) -> Array:
        """From counts here and rates in general English. It is drawn towards 0 where few uses are seen or expected."""
        return np.log((counts + 1) / (rates * self.corpus.facts["words"] + 1), dtype=np.float32)

    @cached_property
    def term_rates(self) -> Array:
        """The rate of each term in general English, in all the inflections that the corpus's lexicon has."""
        corpus = self.corpus
        terms = corpus.form_terms[:-1][: corpus.lexicon_size]
        form_rates = rates_of(corpus.forms.first(len(terms)))
        inflected = np.bincount(terms[terms >= 0], form_rates[terms >= 0], len(corpus.counts))
        listed = np.append(word_rates(corpus.wordnet), RAREST)[corpus.term_words]
        by_key = np.zeros(len(corpus.counts))  # for terms that are always written with a capital
        by_key[: terms.max() + 1] = rates_of(corpus.keys.first(terms.max() + 1))
        return np.max([inflected, listed, by_key], axis=0).astype(np.float32)

    @cached_property
    def terms(self) -> Array:
        """For each of the corpus's terms."""
        return self.of(self.corpus.counts, self.term_rates)

    @cached_property
    def words(self) -> Array:
        """For each of WordNet's words, also those that the corpus lacks."""
        terms = self.corpus.word_terms
        absent = self.of(np.zeros(len(terms)), word_rates(self.corpus.wordnet))
        return np.where(terms >= 0, self.terms[terms], absent)
