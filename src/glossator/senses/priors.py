"""WordNet as one corpus sees it: which words have vectors, how typical they are, and which senses are in use."""

from functools import cached_property

import numpy as np

from glossator.base.tables import Array, Ragged, offsets_of
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus

_PRIOR_POWER, _FIT_WEIGHT = 0.6, 9.0
_GLOSS_WORDS = 10


class Atlas:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.wordnet = corpus, corpus.wordnet
        wordnet = corpus.wordnet
        rows, counts = np.append(corpus.term_rows, np.int32(-1)), np.append(corpus.counts, 0)
        self.word_rows, self.sense_rows = rows[corpus.word_terms], rows[corpus.sense_terms]
        self.word_counts = counts[corpus.word_terms].astype(np.float32)
        self.up, self.down = (
            _joined(wordnet.related(name), wordnet.related("similar")) for name in ("hypernym", "hyponym")
        )
        self.sense_pos = wordnet.synset_pos[wordnet.sense_synset]
        in_glosses = np.bincount(wordnet.gloss_words.values, minlength=len(wordnet.words)).astype(np.float32)
        self.rarity = np.log(len(wordnet.synset_pos) / (in_glosses + 5))
        """How much a word tells about a gloss that has it."""
        general = in_glosses + np.bincount(wordnet.sense_word, wordnet.sense_count, len(in_glosses)).astype(np.float32)
        expected = (general + 1) * (self.word_counts.sum() / (general + 1).sum())
        self.keyness = np.log((self.word_counts + 1) / (expected + 1))
        """How much commoner a word is here than in WordNet's glosses and SemCor."""
        stop_words = corpus.term_words[corpus.kinds & Kind.STOP > 0]
        self.keyness[stop_words[stop_words >= 0]] = 0  # neither source counts them
        counts = self.word_counts * (self.keyness != 0)
        self.generality = float(np.interp(counts @ self.keyness / (counts.sum() + 1), (0.5, 0.65), (1, 0)))
        """1 for text on all subjects, whose mean keyness is about 0.4; 0 for one field's, where it is 0.6 to 2.4."""
        self.row_weights = np.where(corpus.kinds[corpus.row_terms] & Kind.STOP, 0.35, 0.5).astype(np.float32)
        """Turns the sum of a row's two cosines into their mean, marked down for a function word."""
        self._fits = np.full(len(wordnet.sense_word), np.nan, np.float32)

    @cached_property
    def pos_shares(self) -> Array:
        """For each word, and last for no word, the chance of each part of speech."""
        size = 4 * (len(self.wordnet.words) + 1)
        return np.bincount(self.wordnet.sense_word * 4 + self.sense_pos, self.wordnet.sense_prior, size).reshape(-1, 4)

    def estimate(self, words: Array, erased: Array) -> tuple[Array, Array, Array, Array]:
        """Re-estimate the senses of each word for this corpus, beside a word that must take no part (or -1).

        Gives (index into `words`, sense, its share of the word's uses, its fit). SemCor's counts date from 1961, so
        they are only the prior. A sense *fits* as far as its word keeps the company of its definition's words.
        """
        wordnet = self.wordnet
        owners, senses = wordnet.word_senses.take(words)
        new = np.unique(senses[np.isnan(self._fits[senses])])
        self._fits[new] = self._fit(new, np.full(len(new), -1))
        fits = self._fits[senses]
        if (erased >= 0).any():
            at, described = self._description(senses)
            tainted = np.unique(at[described == erased[owners[at]]])
            fits[tainted] = self._fit(senses[tainted], erased[owners[tainted]])
        shares = wordnet.sense_prior[senses] ** _PRIOR_POWER * np.exp(_FIT_WEIGHT * fits)
        return owners, senses, shares / np.bincount(owners, shares)[owners], fits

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
