"""What is known of a lemma's senses before any sentence is seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from glossator.corpus.space import unit
from glossator.corpus.view import Corpus
from glossator.disambiguating.relatives import KINDS, Ties, ties
from glossator.tables import Array, offsets_of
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
_WEIGHTS = np.array([_SHARES[kind] for kind in KINDS], np.float32).T


@dataclass(frozen=True)
class Inventory:
    """Arrays have a row for each sense, unless they say otherwise."""

    senses: Array
    marks: Array  # checksums of the sense keys, by which fitted weights know a sense in any edition of WordNet
    term: int
    ties: Ties
    words: Array  # the distinct words of the ties, in order
    closeness: Array  # senses by words
    centres: Array  # spaces by senses by dimensions
    typical: Array  # for each space, how near the sense is to the lemma as this corpus uses it


def inventories(corpus: Corpus, lemmas: Sequence[Lemma]) -> list[Inventory]:
    wordnet = corpus.wordnet
    senses = [wordnet.senses(*lemma) for lemma in lemmas]
    offsets = offsets_of(list(map(len, senses))).tolist()
    every = ties(wordnet, wordnet.sense_synset[np.concatenate(senses)])
    return [
        _inventory(corpus, lemma, own, every.between(first, end))
        for (lemma, _), own, first, end in zip(lemmas, senses, offsets, offsets[1:], strict=False)
    ]


def rows_of(corpus: Corpus, terms: Array) -> Array:
    return np.where(terms >= 0, corpus.term_rows[terms], -1)


def _inventory(corpus: Corpus, lemma: str, senses: Array, own: Ties) -> Inventory:
    wordnet = corpus.wordnet
    word = wordnet.words.find(lemma)
    term = _term(corpus, lemma, word)
    words, which = np.unique(own.words, return_inverse=True)
    rows = rows_of(corpus, corpus.word_terms[words])
    groups = own.owners * len(KINDS) + own.kinds
    strengths = np.sqrt(own.strengths / np.bincount(groups)[groups]) * (own.words != word)
    cells, shape = own.owners * len(words) + which, (len(senses), len(words))
    weights = [np.bincount(cells, strengths * w[own.kinds], shape[0] * shape[1]).reshape(shape) for w in _WEIGHTS]
    centres = np.empty((2, len(senses), corpus.spaces[0].steps.shape[1]), np.float32)
    typical = np.empty((len(senses), 2), np.float32)
    rows, present = np.append(rows[rows >= 0], rows_of(corpus, np.array(term))), rows >= 0
    for n, space in enumerate(corpus.spaces):
        vectors = space.vectors(rows)
        centres[n] = unit(weights[n][:, present].astype(np.float32) @ vectors[:-1])
        typical[:, n] = centres[n] @ vectors[-1]
    marks = np.array([crc32(wordnet.sense_keys[sense].encode()) for sense in senses.tolist()], np.uint32)
    return Inventory(senses, marks, term, own, words, weights[1].astype(np.float32), centres, typical)


def _term(corpus: Corpus, lemma: str, word: int) -> int:
    if word >= 0 and corpus.word_terms[word] >= 0:
        return int(corpus.word_terms[word])
    term = corpus.keys.find(lemma)
    return term if term >= 0 else int(corpus.terms_of(np.array(corpus.forms.find(lemma))))
