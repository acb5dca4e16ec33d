"""Parts of speech and WordNet's phrases, by a linear model over hashed cues. `training/senses.py` fits it."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from glossator.base.tables import Array
from glossator.ranking import weights
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import WordNet
from glossator.wordnet.names import POS

ROWS = 1 << 17
PHRASE = len(POS)
"""The table has a column for each part of speech, and this one for whether some tokens are a phrase."""


def _table() -> Array:
    return weights.load("tags")["table"]


class Tagger:
    """In all methods, `before` and `after` are the tokens around the word, nearest first."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.lemmas = lru_cache(1 << 17)(wordnet.lemmas)
        self._kind = lru_cache(1 << 17)(self._find_kind)

    def pos(self, word: str, before: Sequence[str], after: Sequence[str]) -> str:
        options = self.options(word)
        if len(options) == 1:
            return options
        scores = _table()[self.word_cues(word, before, after)].sum(axis=0).tolist()
        return max(options, key=lambda pos: scores[POS.index(pos)])

    def options(self, word: str) -> str:
        """The parts of speech that a word can have, likeliest first."""
        return "".join(dict.fromkeys(pos for _, pos in self.lemmas(word))) or POS

    def is_phrase(self, words: Sequence[str], before: Sequence[str], after: Sequence[str]) -> bool:
        """Whether tokens that spell an entry of WordNet are meant as one: "on the road" often is not."""
        return bool(_table()[self.phrase_cues(words, before, after), PHRASE].sum() > 0)

    def word_cues(self, word: str, before: Sequence[str], after: Sequence[str]) -> list[int]:
        own, lower = self._kind(word), word.lower()
        far_left, left, right, far_right = map(self._kind, (before[1], before[0], after[0], after[1]))
        options = self.options(word) + "?" * (not self.lemmas(word))
        return _hashed(
            *(lower, lower[-2:], lower[-3:], own, options, ("-" in word, word.istitle(), options)),
            *(left, right, far_left, far_right, before[0].lower(), after[0].lower()),
            *((left, right), (far_left, left), (right, far_right), (own, left), (own, right), (own, left, right)),
            *((lower, left), (lower, right), (options, left[:1], right[:1])),
        )

    def phrase_cues(self, words: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[int]:
        lemma, pos = self.lemmas(" ".join(words))[0]
        first, last, left, right = map(self._kind, (words[0], words[-1], before[0], after[0]))
        tagged = int(self._wordnet.sense_count[self._wordnet.senses(lemma)].any())
        shape = pos, min(len(words), 3), words[0].lower() in STOP_WORDS, words[-1].lower() in STOP_WORDS
        own = self.pos(words[0], before, [*words[1:], *after])
        cues = lemma, shape, (shape, tagged), (pos, first), (pos, last), (shape, left), (shape, right), (shape, own)
        return _hashed(*cues, (last, right), (lemma, right))

    def _find_kind(self, token: str) -> str:
        """A function word or a mark is itself; another word is its likely parts of speech and its ending."""
        lower = token.lower()
        if lower in STOP_WORDS or lower == "'s" or not lower[0].isalnum():
            return " " + lower
        if lower[0].isdigit():
            return "0"
        ending = next((ending for ending in ("ss", "s", "ed", "ing", "ly") if lower.endswith(ending)), "")
        return f"{self.options(token)[:2] if self.lemmas(token) else '?'}-{ending}{'!' * token[0].isupper()}"


def _hashed(*cues: object) -> list[int]:
    return [crc32(str(cue).encode(errors="replace"), place) % ROWS for place, cue in enumerate(cues)]
