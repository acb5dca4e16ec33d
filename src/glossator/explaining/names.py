"""The WordNet words that a term's name is made of, and how alike two names are."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glossator.base.tables import Array, Strings
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import WordNet

_PIECES = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[A-Z]")
_PREPOSITION = re.compile(" (?:of|for|in|on|to|per|with|over|by|from) ")
_LONGEST_HEAD, _MOST_MODIFIERS = 3, 6  # words
_LONGEST_COMPOUND, _MOST_SHARED = 40, 12  # letters


class NamePart(NamedTuple):
    word: int
    weight: float
    is_head: bool


class NameParser:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.lemma = lru_cache(100_000)(self._lemma)
        self.parts = lru_cache(100_000)(self._parts)

    def head(self, name: str) -> int:
        """The likeliest, or -1."""
        heads = [part for part in self.parts(name) if part.is_head]
        return max(heads, key=lambda part: part.weight).word if heads else -1

    def _parts(self, name: str) -> list[NamePart]:
        """The heads and the modifiers of a phrase or a compound."""
        main, *rest = _PREPOSITION.split(name)
        words = [piece.lower() for piece in _PIECES.findall(main)]
        is_phrase = len(words) > 1 or bool(rest)
        parts: list[NamePart] = []
        if is_phrase:
            others = [word for word in words[:-1] + " ".join(rest).lower().split() if word not in STOP_WORDS]
            parts += self._endings(words)
            parts += [NamePart(self.lemma(word), 1.0, False) for word in others[:_MOST_MODIFIERS]]
        if words and not (is_phrase and self.lemma(words[-1]) >= 0):
            parts += self._halves(words[-1])
        return [part for part in parts if part.word >= 0]

    def _endings(self, words: Sequence[str]) -> Iterator[NamePart]:
        """Those that WordNet has. The longest counts most."""
        weight = 1.0
        for start in range(max(len(words) - _LONGEST_HEAD, 0), len(words)):
            if (word := self.lemma(" ".join(words[start:]))) >= 0:
                yield NamePart(word, weight, True)
                weight *= 0.7

    def _halves(self, compound: str) -> Iterator[NamePart]:
        """A cut is surer if it leaves a long head, and a word in front of that."""
        for cut in range(1, len(compound) - 2) if len(compound) < _LONGEST_COMPOUND else ():
            if (head := self.wordnet.words.find(compound[cut:])) >= 0:
                modifier = self.wordnet.words.find(compound[:cut]) if cut > 2 else -1
                by_head = min(len(compound) - cut - 2, 4) / 4
                by_modifier = 1 if modifier >= 0 else 0.8 if cut > 1 else 0.4
                yield NamePart(head, by_head * by_modifier, True)
                yield NamePart(modifier, by_head * by_modifier, False)

    def _lemma(self, text: str) -> int:
        word = self.wordnet.words.find(text)
        if (word < 0 or text.endswith("s")) and (lemmas := self.wordnet.lemmas(text)):
            return self.wordnet.words.find(lemmas[0][0])
        return word


def shared_letters(wordnet: WordNet, names: Sequence[str], owners: Array, words: Array, last: bool) -> Array:
    """How many of its first or last bytes each word shares with its owner's name."""
    ours = Strings.of(name.lower().replace("\0", "").encode(errors="replace").decode() for name in names).text
    theirs = wordnet.words.text
    here, there = ours.offsets[owners], theirs.offsets[words]
    if last:  # before the NUL that ends each string
        here, there = ours.offsets[owners + 1] - 2, theirs.offsets[words + 1] - 2
    shared, alive = np.zeros(len(words), np.float32), np.flatnonzero(words >= 0)
    for distance in range(0, -_MOST_SHARED, -1) if last else range(_MOST_SHARED):
        letters = ours.values[here[alive] + distance]
        alive = alive[(letters == theirs.values[there[alive] + distance]) & (letters > 0)]
        shared[alive] += 1
    return shared
