"""The words that telling patterns tie to a term (Hearst 1992), found for many uses at once: "X and other Y"."""

from collections.abc import Iterator

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.corpus.view import Corpus
from glossator.mining.cue_words import COPULAS
from glossator.mining.word_classes import UNLISTED, WordClasses
from glossator.wordnet import POS

_CUES = {
    "be": " ".join(COPULAS),
    "a": "a an",
    "the": "the this each every its their his her any",
    "and": "and /",
    "or": "or",
    "comma": ",",
    "open": "(",
    "other": "other similar related",
    "such": "such known",
    "as": "as",
    "including": "including like especially called termed namely e.g.",
}
_BITS = {name: 1 << bit for bit, name in enumerate([*_CUES, "content", "noun"])}

Matches = Iterator[tuple[Array, Array]]
"""For each pattern: (use, the term that stands in its slot)."""


def cue_table(classes: WordClasses) -> Array:
    """The cues of each form."""
    is_noun = classes.is_content & np.isin(classes.pos, [POS.index("n"), UNLISTED])
    table = classes.is_content * np.uint16(_BITS["content"]) + is_noun * np.uint16(_BITS["noun"])
    for name, words in _CUES.items():
        table[classes.among(words.split())] = _BITS[name]
    return table


class CuedUses:
    """The windows of some uses. An offset counts tokens from the term: -1 is the one before it, and 1 the one after."""

    def __init__(self, corpus: Corpus, table: Array, forms: Array) -> None:
        self._terms = corpus.terms_of(forms.T)
        self._cues = table[np.minimum(forms.T, len(table) - 1)]

    def _has(self, offset: int, *cues: str) -> Array:
        return self._cues[_row(offset)] & sum(_BITS[cue] for cue in cues) > 0

    def classes(self) -> Matches:
        has = self._has
        yield from self._noun_from(3, has(1, "be", "comma", "open") & has(2, "a"))  # X is a Y
        yield from self._noun_from(3, has(1, "and", "or") & has(2, "other"))  # X and other Y
        yield from self._noun_from(4, has(1, "comma") & has(2, "and", "or") & has(3, "other"))
        yield self._slot(-3, has(-1, "as") & has(-2, "such") & has(-3, "noun"))  # Y such as X
        yield self._slot(-4, has(-2, "as") & has(-3, "such") & has(-4, "noun"))
        yield self._slot(-4, has(-1, "as") & has(-2, "such") & has(-3, "comma") & has(-4, "noun"))
        yield self._slot(-2, has(-1, "including") & has(-2, "noun"))  # Y including X
        yield self._slot(-3, has(-1, "including") & has(-2, "comma", "open") & has(-3, "noun"))
        yield self._slot(-3, has(-1, "a", "the") & has(-2, "including") & has(-3, "noun"))

    def conjuncts(self) -> Matches:
        has = self._has
        yield self._slot(2, has(1, "and", "comma") & has(2, "content") & ~has(3, "noun"))
        yield self._slot(-2, has(-1, "and", "comma") & has(-2, "content"))
        yield self._slot(3, has(1, "comma") & has(2, "and") & has(3, "content"))
        yield self._slot(-3, has(-1, "and") & has(-2, "comma") & has(-3, "content"))

    def aliases(self) -> Matches:
        has = self._has
        yield self._slot(2, has(1, "or", "open") & has(2, "content"))
        yield self._slot(-2, has(-1, "or", "open") & has(-2, "content"))
        yield self._slot(3, has(1, "open", "comma") & has(2, "or") & has(3, "content"))

    def content(self, *offsets: int) -> Matches:
        return (self._slot(offset, self._has(offset, "content")) for offset in offsets)

    def _slot(self, offset: int, matched: Array) -> tuple[Array, Array]:
        uses = np.flatnonzero(matched)
        return uses, self._terms[_row(offset), uses]

    def _noun_from(self, start: int, matched: Array) -> Matches:
        """The last noun of the content words that begin at `start`."""
        for offset in range(start, start + 3):
            matched = matched & self._has(offset, "content")
            yield self._slot(offset, matched & self._has(offset, "noun") & ~self._has(offset + 1, "noun"))


def _row(offset: int) -> int:
    return REACH + offset - (offset > 0)
