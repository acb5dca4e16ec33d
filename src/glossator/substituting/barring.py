"""What is never a substitute: an opposite of the target, or the target in another spelling."""

from functools import lru_cache

import numpy as np

from glossator.base.tables import Array
from glossator.english.spelling import key_of, sound_alike
from glossator.senses.relatives import follow
from glossator.wordnet import WordNet, stems

_OPPOSITE_PATHS = [
    ("antonym",),
    ("antonym", "similar"),
    ("antonym", "also"),
    ("antonym", "hyponym"),
    ("similar", "antonym"),
    ("similar", "antonym", "similar"),
    ("hypernym", "antonym"),
    ("pertainym", "antonym", "pertainym"),
    ("pertainym", "similar", "antonym", "pertainym"),
    ("derivation", "antonym", "derivation"),
]
_NEGATIONS = ("un", "non", "non-", "in", "im", "ir", "il", "dis", "de", "anti", "anti-", "mis", "a")
_PAIRS = "en/dis en/de in/de in/ex in/out im/ex up/down over/under pre/post min/max at/de read/write as/des inter/exter"
_OPPOSED = {frozenset(pair.split("/")) for pair in _PAIRS.split()} | {frozenset(("", no)) for no in _NEGATIONS}


def opposites(wordnet: WordNet, synsets: Array) -> tuple[Array, Array]:
    """The words across an antonymy from a synset or from one of its words, as (index into `synsets`, word)."""
    owners, senses = map(np.concatenate, zip(*(follow(wordnet, synsets, p) for p in _OPPOSITE_PATHS), strict=True))
    usual = (wordnet.sense_prior[senses] > 0.04) | (wordnet.sense_rank[senses] == 0)
    own_owners, synonyms = follow(wordnet, synsets, ())
    close = wordnet.sense_prior[synonyms] > 0.1
    sources, antonyms = wordnet.antonyms.take(wordnet.sense_word[synonyms[close]])
    return np.append(owners[usual], own_owners[close][sources]), np.append(wordnet.sense_word[senses[usual]], antonyms)


def barred(wordnet: WordNet, lemma: str, other: str, synonym: bool) -> bool:
    """By spelling alone, which also serves for words that WordNet lacks. Both are in lower case."""
    if lemma[-3:] == other[-3:] and not synonym:
        ends = (n for n in range(3, len(lemma) + 1) if lemma[-n:] == other[-n:])
        if any(frozenset((lemma[:-n], other[:-n])) in _OPPOSED for n in ends):
            return True
    if lemma[:1] != other[0] and lemma[-4:] != other[-4:] and other not in wordnet.exceptions:
        return False
    if _bases(wordnet, lemma) & _bases(wordnet, other):
        return True
    return synonym and len(lemma) > 3 and sound_alike(lemma, other)


@lru_cache(1 << 16)
def _bases(wordnet: WordNet, word: str) -> frozenset[str]:
    regular = [stem for stem, pos in stems(word) if pos != "a"]
    return frozenset(map(key_of, [word, *regular, *(lemma for lemma, _ in wordnet.exceptions.get(word, ()))]))
