"""What is known of a lemma's senses before any sentence is seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from glossator.base.tables import Array, offsets_of
from glossator.corpus.space import unit
from glossator.corpus.vectors import Vectors
from glossator.corpus.view import Corpus
from glossator.senses.relatives import KINDS, Ties, ties
from glossator.wordnet.morphology import Lemma

# How much each kind of relative adds to a sense's centre in the positional space, and in the topical one.
_SHARES = {
    "synonym": (1.0, 1.0),
    "hypernym": (0.6, 0.4),
    "hyponym": (0.4, 0.4),
    "similar": (0.6, 0.5),
    "sibling": (0.2, 0.15),
    "cousin": (0.2, 0.1),
    "twin": (0.3, 0.2),
    "associate": (0.0, 0.5),
    "gloss": (0.1, 0.6),
    "example": (0.0, 0.4),
}
_WELL_KNOWN = 50  # uses
_FOREIGN = 0.28  # the cosines of both spaces, added; 0.8 to 1 is usual
_TAGGED_WORDS = 400_000  # the running words of SemCor in which all have senses
_LEANING, _MARGIN = 5, 0.45
_WEIGHTS = np.array([_SHARES[kind] for kind in KINDS], np.float32).T


@dataclass(frozen=True)
class Profile:
    """Arrays have a row for each sense, unless they say otherwise."""

    corpus: Corpus
    senses: Array
    marks: Array  # checksums of the sense keys, by which fitted weights know a sense in any edition of WordNet
    ties: Ties
    words: Array  # the distinct words of the ties, in order
    closeness: Array  # senses by words
    centres: Array  # spaces by senses by dimensions
    word: int  # the lemma in WordNet, or -1
    term: int  # and in the corpus
    vectors: Array  # the term's, in each space

    @cached_property
    def typical(self) -> Array:
        """For each space, how near each sense is to the lemma as this corpus uses it."""
        return (self.centres @ self.vectors[..., None])[..., 0]

    @cached_property
    def _well_known(self) -> bool:
        """Whether the word's vectors tell of these senses: they are those of its commonest part of speech."""
        corpus = self.corpus
        if not (len(self.senses) and self.vectors.any() and corpus.counts[self.term] >= _WELL_KNOWN):
            return False
        return bool(corpus.wordnet.sense_prior[self.senses].sum() > 0.5 and corpus.term_words[self.term] == self.word)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether the corpus uses the word often, and like none of its senses: "daemon" in a system's manual."""
        return bool(self._well_known and self.centres.any() and self.typical.max(axis=1).sum() < _FOREIGN)

    @cached_property
    def leanings(self) -> Array:
        """How much likelier, in log odds, this corpus makes each sense than SemCor's general prose does.

        The rankers learn from general text, and cannot learn this. A sense gains if it stands well out from the first,
        in nearness to the corpus's use of the word and in how much more often its relatives occur than in SemCor.
        """
        if len(self.senses) < 2 or not self._well_known:
            return np.zeros(len(self.senses), np.float32)
        corpus, terms = self.corpus, self.corpus.word_terms[self.words]
        here = (terms >= 0) * corpus.counts[terms] * (_TAGGED_WORDS / corpus.facts["words"])
        there = corpus.wordnet.stored.arrays["word_weights"][self.words].sum(axis=1)
        keyness = self.closeness @ np.log((here + 2) / (there + 2)) / (self.closeness.sum(axis=1) + 0.5)
        fit = keyness + self.typical.sum(axis=0)
        return _LEANING * np.maximum(fit - fit[0] - _MARGIN, 0).astype(np.float32)

    def without_senses(self) -> "Profile":
        """As if WordNet lacked the word."""
        none = self.senses[:0]
        tied = Ties(none, none, none, none), none, self.closeness[:0, :0], self.centres[:, :0]
        return Profile(self.corpus, none, self.marks[:0], *tied, -1, self.term, self.vectors)


def profiles(vectors: Vectors, lemmas: Sequence[Lemma]) -> list[Profile]:
    corpus, wordnet = vectors.corpus, vectors.corpus.wordnet
    own_words = [wordnet.words.find(lemma) for lemma, _ in lemmas]
    terms = [_term(corpus, lemma, word) for (lemma, _), word in zip(lemmas, own_words, strict=True)]
    own_vectors = vectors.unit(vectors.rows(np.array(terms))).transpose(1, 0, 2).copy()
    senses = [wordnet.senses(*lemma) for lemma in lemmas]
    sizes = list(map(len, senses))
    every, offsets = ties(wordnet, wordnet.sense_synset[np.concatenate(senses)]), offsets_of(sizes).tolist()
    groups = every.owners * len(KINDS) + every.kinds
    others = every.words != np.repeat(own_words, sizes)[every.owners]
    shares = np.sqrt(every.strengths / np.bincount(groups)[groups]) * others * _WEIGHTS[:, every.kinds]
    cuts = every.owners.searchsorted(offsets).tolist()

    found = []
    for n, listed in enumerate(senses):
        part = slice(cuts[n], cuts[n + 1])
        own = Ties(every.owners[part] - offsets[n], every.kinds[part], every.words[part], every.strengths[part])
        words, which = np.unique(own.words, return_inverse=True)
        cells, shape = own.owners * len(words) + which, (2, len(listed), len(words))
        weights = np.array([np.bincount(cells, row, shape[1] * shape[2]) for row in shares[:, part]], np.float32)
        weights = weights.reshape(shape)
        rows = vectors.rows(corpus.word_terms[words])
        placed = np.flatnonzero(rows >= 0)
        raw, scales = vectors.raw(rows[placed])
        centres = unit(weights[..., placed] * scales.transpose(0, 2, 1) @ raw)
        marks = np.array([crc32(wordnet.sense_keys[sense].encode()) for sense in listed.tolist()], np.uint32)
        tied = own, words, weights[1], centres
        found.append(Profile(corpus, listed, marks, *tied, own_words[n], terms[n], own_vectors[n]))
    return found


def _term(corpus: Corpus, lemma: str, word: int) -> int:
    if word >= 0 and corpus.word_terms[word] >= 0:
        return int(corpus.word_terms[word])
    term = corpus.keys.find(lemma)
    return term if term >= 0 else int(corpus.terms_of(np.array(corpus.forms.find(lemma))))
