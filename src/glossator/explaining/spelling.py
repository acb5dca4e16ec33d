"""Evidence from the letters of a term and from the corpus's own definitions and expansions of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from glossator.base.tables import Array, Ragged, Strings
from glossator.english.spelling import respellings
from glossator.explaining.clues import Clues, Source
from glossator.explaining.subjects import Subject
from glossator.senses.inventory import Inventory
from glossator.text.stopwords import STOP_WORDS

_PARTS = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[A-Z]")
_PREPOSITION = re.compile(" (?:of|for|in|on|to|per|with|over|by|from) ")
_SUFFIXES = (
    "ness ity ation ion ment er or ist ism able ible ical ic al ous ive ly ally ed ing ize ise ance ence y ful less"
)
_NEGATIVE = re.compile("un|non|in[^t]|im[mpb]|ir[r]|il[l]|dis|anti|de")
_WIDTH = 12

Found = Iterator[tuple[Source, int, float]]


class Speller:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self.wordnet = inventory, inventory.wordnet
        self.head_of_term = lru_cache(100_000)(self._head_of_term)
        self._lemma = lru_cache(100_000)(self._find_lemma)

    def clues(self, subjects: Sequence[Subject]) -> Clues:
        return Clues.listed((owner, *clue) for owner, subject in enumerate(subjects) for clue in self._about(subject))

    def _about(self, subject: Subject) -> Found:
        text = subject.text
        yield from self._respellings(text.lower())
        if " " in text or not (text.isupper() and subject.expansion):
            yield from self._parts(text, 1.0)
        if text.isalpha() and not text.isupper():
            yield from self._stems(text.lower())
        if subject.expansion:
            yield Source.RESPELLING, self._lemma(subject.expansion.lower()), 1.0
            yield from self._parts(subject.expansion.lower(), 0.9)
        for definition in subject.definitions:
            for word, weight in self._heads(definition.genus):
                yield Source.GENUS, word, weight * definition.score

    def _head_of_term(self, term: int) -> int:
        heads = (clue for clue in self._parts(self.inventory.corpus.names[term], 1) if clue[0] == Source.HEAD)
        return max(heads, key=lambda clue: clue[2], default=(0, -1))[1]

    def _parts(self, text: str, weight: float) -> Found:
        """The head and the modifiers of a phrase or a compound."""
        main, *rest = _PREPOSITION.split(text)
        words = [part.lower() for part in _PARTS.findall(main)]
        if len(words) > 1 or rest:
            yield from ((Source.HEAD, word, weight * own) for word, own in self._heads(words))
            modifiers = [word for word in words[:-1] + " ".join(rest).lower().split() if word not in STOP_WORDS]
            yield from ((Source.MODIFIER, self._lemma(word), weight) for word in modifiers[:6])
            if not words or self._lemma(words[-1]) >= 0:
                return
        word = words[-1] if words and len(words[-1]) < 40 else ""
        for cut in range(1, len(word) - 2):
            if (head := self.wordnet.words.find(word[cut:])) >= 0:
                modifier = self.wordnet.words.find(word[:cut]) if cut > 2 else -1
                sure = min(len(word) - cut - 2, 4) / 4 * (1 if modifier >= 0 else 0.8 if cut > 1 else 0.4)
                yield Source.HEAD, head, weight * sure
                yield Source.MODIFIER, modifier, weight * sure

    def _heads(self, words: Sequence[str]) -> Iterator[tuple[int, float]]:
        """The endings of a noun phrase that WordNet has. The longest counts most."""
        weight = 1.0
        for start in range(max(len(words) - 3, 0), len(words)):
            if (word := self._lemma(" ".join(words[start:]))) >= 0:
                yield word, weight
                weight *= 0.7

    def _respellings(self, text: str) -> Found:
        for other in respellings(text):
            yield Source.RESPELLING, self.wordnet.words.find(other), 1.0

    def _stems(self, word: str) -> Found:
        """Words that the term is derived from, or that it is short for (config, configuration)."""
        for suffix in _SUFFIXES.split():
            if word.endswith(suffix) and len(stem := word.removesuffix(suffix)) > 2:
                endings = ("", "e", "y", "ate", "is", "ic", "ism", "ion")
                for other in sorted(
                    {stem + ending for ending in endings} | {stem[:-1] + "y", stem[:-2] + "le", stem[:-1]}
                ):
                    yield Source.STEM, self.wordnet.words.find(other) if len(other) > 3 else -1, 1.0
        first, last = (self._place(word + end) for end in ("", "~"))
        counts = self.inventory.word_counts[first:last]
        for place in np.argsort(-counts, kind="stable")[: 3 if len(word) > 3 else 0].tolist():
            if counts[place]:
                yield Source.STEM, first + place, 0.6

    def _place(self, word: str) -> int:
        return bisect_left(self.wordnet.words, word, hi=len(self.wordnet.words))

    def _find_lemma(self, text: str) -> int:
        word = self.wordnet.words.find(text)
        if (word < 0 or text.endswith("s")) and (lemmas := self.wordnet.lemmas(text)):
            return self.wordnet.words.find(lemmas[0][0])
        return word


def shape_of(subject: Subject) -> dict[str, float]:
    text = subject.term.text if subject.term.count else subject.text
    lower = text.lower()
    return {
        "acronym": sum(map(str.isupper, text)) > 1,
        "capital": text.istitle(),
        "phrase": " " in text,
        "letters": min(len(text), 16) / 16,
        "negative": bool(_NEGATIVE.match(lower)),
        "ends_adverb": lower.endswith("ly"),
        "ends_adjective": lower.endswith(
            ("ic", "al", "ous", "ive", "ble", "ed", "ful", "less", "ish", "ary", "ent", "ant", "ar")
        ),
        "ends_verb": lower.endswith(("ize", "ise", "ate", "ify")),
        "ends_ing": lower.endswith("ing"),
        "ends_agent": lower.endswith(("er", "or", "ist", "man", "ian")),
        "ends_abstract": lower.endswith(("ion", "ment", "ness", "ity", "ism", "nce", "ncy", "sis")),
        "expanded": bool(subject.expansion),
        "defined": subject.definitions[0].score if subject.definitions else 0,
    }


def shared_letters(texts: Sequence[str], owners: Array, strings: Ragged, words: Array, last: bool) -> Array:
    """How many of its first or last bytes each word shares with its owner's text."""
    own = Strings.of(text.lower().replace("\0", "").encode(errors="replace").decode() for text in texts).text
    here, there = own.offsets[owners + last] - 2 * last, strings.offsets[words + last] - 2 * last
    shared, alive = np.zeros(len(words), np.float32), np.flatnonzero(words >= 0)
    for distance in range(0, -_WIDTH, -1) if last else range(_WIDTH):
        letters = own.values[here[alive] + distance]
        alive = alive[(letters == strings.values[there[alive] + distance]) & (letters > 0)]
        shared[alive] += 1
    return shared
