"""WordNet as one corpus sees it: which words have vectors, how typical they are, and which senses are in use."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from glossator.base.tables import Array, Ragged, offsets_of
from glossator.corpus.keyness import Keyness
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus

_PRIOR_POWER, _FIT_WEIGHT = 0.6, 9.0
_GLOSS_WORDS = 10


class SensePriors(NamedTuple):
    """A row for each sense of some words."""

    owners: Array  # places among the words
    senses: Array
    shares: Array  # of the word's uses in this corpus
    fits: Array  # how far the word keeps the company of the words of this sense's definition


class Inventory:
    """The one place that estimates which senses a word has in a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.wordnet = corpus, corpus.wordnet
        wordnet = corpus.wordnet
        rows = np.append(corpus.term_rows, np.int32(-1))
        self.word_rows, self.sense_rows = rows[corpus.word_terms], rows[corpus.sense_terms]
        self.word_counts = np.append(corpus.counts, 0)[corpus.word_terms].astype(np.float32)
        self.up = _joined(wordnet.related("hypernym"), wordnet.related("similar"))
        self.sense_pos = wordnet.synset_pos[wordnet.sense_synset]
        in_glosses = np.bincount(wordnet.gloss_words.values, minlength=len(wordnet.words)).astype(np.float32)
        self.rarity = np.log(len(wordnet.synset_pos) / (in_glosses + 5))
        """How much a word tells about a gloss that has it."""
        self._fits = np.full(len(wordnet.sense_word), np.nan, np.float32)

    @cached_property
    def down(self) -> Ragged:
        """Each synset's hyponyms and similar adjectives, as `up` has its hypernyms and those."""
        return _joined(self.wordnet.related("hyponym"), self.wordnet.related("similar"))

    @cached_property
    def keyness(self) -> Array:
        """For each of WordNet's words."""
        return Keyness(self.corpus).words

    @cached_property
    def generality(self) -> float:
        """1 for text on all subjects, and 0 for one field's: from the mean keyness of its content words."""
        corpus = self.corpus
        counts = self.word_counts * (corpus.kinds[corpus.word_terms] & Kind.STOP == 0)
        return float(np.interp(counts @ self.keyness / (counts.sum() + 1), (0.5, 0.65), (1, 0)))

    @cached_property
    def row_weights(self) -> Array:
        """Turns the sum of a row's two cosines into their mean, marked down for a function word."""
        return np.where(self.corpus.kinds[self.corpus.row_terms] & Kind.STOP, 0.35, 0.5).astype(np.float32)

    @cached_property
    def pos_shares(self) -> Array:
        """For each word, and last for no word, the chance of each part of speech."""
        size = 4 * (len(self.wordnet.words) + 1)
        return np.bincount(self.wordnet.sense_word * 4 + self.sense_pos, self.wordnet.sense_prior, size).reshape(-1, 4)

    def priors(self, words: Array, erased: Array | None = None) -> SensePriors:
        """The senses of each word in this corpus. Beside each, an `erased` word takes no part (-1 for none).

        SemCor's counts date from 1961, so each is weighed by how well its sense fits the corpus.
        """
        wordnet = self.wordnet
        owners, senses = wordnet.word_senses.take(words)
        new = np.unique(senses[np.isnan(self._fits[senses])])
        self._fits[new] = self._fit(new, np.full(len(new), -1))
        fits = self._fits[senses]
        if erased is not None and (erased >= 0).any():
            at, described = self._description(senses)
            tainted = np.unique(at[described == erased[owners[at]]])
            fits[tainted] = self._fit(senses[tainted], erased[owners[tainted]])
        shares = wordnet.sense_prior[senses] ** _PRIOR_POWER * np.exp(_FIT_WEIGHT * fits)
        return SensePriors(owners, senses, shares / np.bincount(owners, shares)[owners], fits)

    def _description(self, senses: Array) -> tuple[Array, Array]:
        """The words of each sense's definition, synset and first parent, as (index into `senses`, word)."""
        wordnet = self.wordnet
        synsets = wordnet.sense_synset[senses]
        children, parents = self.up.take(synsets, 1)
        at, above = wordnet.synset_words.take(parents, 2)
        parts = [
            wordnet.gloss_words.take(synsets, _GLOSS_WORDS),
            wordnet.synset_words.take(synsets, 4),
            (children[at], above),
        ]
        owners, words = zip(*parts, strict=True)
        return np.concatenate(owners), np.concatenate(words)

    def _fit(self, senses: Array, erased: Array) -> Array:
        owners, words = self._description(senses)
        kept = (words != erased[owners]) & (words != self.wordnet.sense_word[senses][owners])
        owners, words = owners[kept], words[kept]
        cosines = self.corpus.spaces[1].between(self.sense_rows[senses][owners], self.word_rows[words])
        weights = self.rarity[words]
        return np.bincount(owners, weights * cosines, len(senses)) / (np.bincount(owners, weights, len(senses)) + 10)


def _joined(first: Ragged, second: Ragged) -> Ragged:
    offsets = offsets_of(first.lengths + second.lengths)
    values = np.empty(offsets[-1], np.int32)
    for part, starts in ((first, offsets[:-1]), (second, offsets[:-1] + first.lengths)):
        values[np.arange(len(part.values)) + (starts - part.offsets[:-1]).repeat(part.lengths)] = part.values
    return Ragged(offsets, values)
