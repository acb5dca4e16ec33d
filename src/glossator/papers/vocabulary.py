"""The words and synsets of the networks, and SemCor's statistics that join them (Gábor et al. 2005, section 2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from glossator.base.tables import Array, top
from glossator.corpus.view import Corpus
from glossator.papers.windows import NO_WORD
from glossator.wordnet import WordNet
from glossator.wordnet.names import POS

_TRIVIAL = 54_572 - 23_141  # as many as the paper added


@dataclass(frozen=True)
class NetworkVocabulary:
    """A *node* is a neuron of the top layer."""

    words: Array  # WordNet's numbers, ascending
    uses: Array  # f(w) in the corpus
    columns: Array  # each form's place among the words, or NO_WORD; the last stands for all rarer forms
    tags: sparse.csr_array  # f(w, s), word by node
    synsets: dict[str | None, Array]
    """For any part of speech and for each: the WordNet synset of each node, or -1. A trivial synset has no key of its
    own, so it is shown as its word's likeliest sense."""

    @classmethod
    def of(cls, corpus: Corpus, extended: bool, control: bool) -> "NetworkVocabulary":
        """With `control` every word has a trivial synset and no other, so that the nodes are the words."""
        wordnet, size = corpus.wordnet, len(corpus.wordnet.words)
        term_words = np.append(corpus.term_words, -1)
        form_words = term_words[corpus.form_terms]
        known = np.flatnonzero(form_words >= 0)
        uses = np.bincount(form_words[known], corpus.form_counts[known], size)
        is_tagged = np.bincount(wordnet.sense_word, wordnet.sense_count, size) > 0
        ranked = top(uses, int(np.count_nonzero(uses)))
        tagged, added = ranked[is_tagged[ranked]], ranked[~is_tagged[ranked]][: _TRIVIAL * extended]
        words = np.sort(np.r_[tagged, added][:NO_WORD])
        places = np.full(size + 1, NO_WORD, np.uint16)
        places[words] = np.arange(len(words))

        owners, senses = wordnet.word_senses.take(words)
        counted = (wordnet.sense_count[senses] > 0) & (not control)
        synsets, nodes = np.unique(wordnet.sense_synset[senses[counted]], return_inverse=True)
        trivial = np.setdiff1d(np.arange(len(words)), owners[counted])
        counts = np.r_[wordnet.sense_count[senses[counted]], np.ones(len(trivial))].astype(np.float32)
        entries = np.r_[owners[counted], trivial], np.r_[nodes, len(synsets) + np.arange(len(trivial))]
        tags = sparse.csr_array((counts, np.array(entries, np.int32)), (len(words), len(synsets) + len(trivial)))
        shown = {
            pos: np.r_[np.where(_has(wordnet, synsets, pos), synsets, -1), _likeliest(wordnet, words[trivial], pos)]
            for pos in (None, *POS)
        }
        return cls(words, uses[words].astype(np.int64), places[form_words], tags, shown)

    def places(self, words: Array) -> Array:
        """The places of those of WordNet's words that the vocabulary has."""
        return self.words.searchsorted(words[np.isin(words, self.words)])


def _has(wordnet: WordNet, synsets: Array, pos: str | None) -> Array:
    return np.ones(len(synsets), bool) if pos is None else wordnet.synset_pos[synsets] == POS.index(pos)


def _likeliest(wordnet: WordNet, words: Array, pos: str | None) -> Array:
    """Each word's likeliest synset in a part of speech, or -1."""
    owners, senses = wordnet.word_senses.take(words)
    synsets = wordnet.sense_synset[senses]
    fits = _has(wordnet, synsets, pos)
    first = np.lexsort((-wordnet.sense_prior[senses], ~fits, owners))[owners.searchsorted(np.arange(len(words)))]
    return np.where(fits[first], synsets[first], -1)
