"""Semantically replaceable elements (Means et al. 2004, section 3): potential synonyms, confirmed by a sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from glossator.base.errors import InputError
from glossator.base.tables import Array, top
from glossator.corpus.view import Corpus
from glossator.papers.knowledge import Knowledge
from glossator.papers.lexicon import Lexicon
from glossator.papers.settings import SreSettings
from glossator.papers.windows import PLACES
from glossator.text.tokens import Token, is_word, tokenize

__all__ = ["Expander", "SreSettings"]

_PAPER = SreSettings()


class Expander:
    """Keep one for a model's life: it counts its knowledge bases when they are first needed."""

    def __init__(self, corpus: Corpus, settings: SreSettings = _PAPER) -> None:
        self.corpus, self.settings = corpus, settings
        stored = corpus.facts["floors"]["pair"]
        self._floor = settings.least_pair or stored
        if self._floor < stored:
            raise InputError(f"this model keeps only pairs with {stored} uses or more; raise least_pair to {stored}")
        self.lexicon = Lexicon(corpus)
        self._potential = lru_cache(1 << 14)(self._excite)
        self._text = lru_cache(None)(self._spell)
        self._tokens = lru_cache(1)(tokenize)  # the units of a text are expanded one after another

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.corpus, self.lexicon, self._floor, self.settings.threshold)

    def sizes(self) -> dict[str, int]:
        """Table 5: the items in each knowledge base."""
        return self.knowledge.sizes()

    def segment(self, text: str) -> list[tuple[int, int]]:
        """The character spans of a text's units: from left to right, the longest that the lexicon has, or one word."""
        tokens, spans, at = self._tokens(text), [], 0
        forms = self._forms(tokens)
        while at < len(tokens):
            end = at + 1
            for stop in range(at + 2, min(at + self.lexicon.longest, len(tokens)) + 1):
                if tokens[stop - 1].opens_sentence:
                    break
                if self.lexicon.number(forms[at:stop]) >= 0:
                    end = stop
            if is_word(tokens[at].text):
                spans.append((tokens[at].start, tokens[end - 1].end))
            at = end
        return spans

    def potential(self, unit_text: str) -> list[tuple[str, float]]:
        """A unit's potential synonyms with their strengths, best first; none if the lexicon lacks it."""
        return self._listed(*self._potential(self.lexicon.number(self._forms(tokenize(unit_text)))))

    def expand(self, text: str, start: int, end: int) -> list[tuple[str, float]]:
        """The potential synonyms of `text[start:end]` that at least as many of the words around it link to as to it."""
        tokens = self._tokens(text)
        first = bisect_right(tokens, start, key=lambda token: token.end)
        stop = bisect_left(tokens, end, key=lambda token: token.start)
        unit = self.lexicon.number(self._forms(tokens[first:stop]))
        if unit < 0:
            return []
        units, strengths = self._potential(unit)
        links = self._links(self._context(tokens, first, stop - 1), np.append(units, unit))
        confirmed = links[:-1] >= links[-1]
        return self._listed(units[confirmed], strengths[confirmed])

    def _excite(self, unit: int) -> tuple[Array, Array]:
        """The unit excites words in the four regions, and each passes its excitation on to the units it links to."""
        if unit < 0:
            return np.empty(0, np.int64), np.empty(0)
        to_words = self.knowledge.to_words
        row = slice(*to_words.indptr[unit : unit + 2])
        strengths = to_words.data[row] @ self.knowledge.to_units[to_words.indices[row]]
        strengths[unit] = 0
        excited = np.flatnonzero(strengths)
        units = excited[top(strengths[excited], self.settings.synonyms)]
        return units, strengths[units]

    def _context(self, tokens: Sequence[Token], first: int, last: int) -> list[int]:
        """The region words around a unit, within its sentence."""
        context = []
        for region, place in enumerate(PLACES):
            at = (first if place < 0 else last) + place
            between = tokens[at + 1 : first + 1] if place < 0 else tokens[last + 1 : at + 1]
            if 0 <= at < len(tokens) and not any(token.opens_sentence for token in between):
                word = self.lexicon.number(self._forms([tokens[at]]))
                context += [region * self.lexicon.words + word] if word >= 0 else []
        return context

    def _links(self, context: list[int], units: Array) -> Array:
        """How many of these region words link to each unit."""
        to_units, links = self.knowledge.to_units, np.zeros(len(units), np.int64)
        for word in context:
            linked = to_units.indices[to_units.indptr[word] : to_units.indptr[word + 1]]
            wanted = units.astype(linked.dtype)
            links += linked.searchsorted(wanted, "right") - linked.searchsorted(wanted)
        return links

    def _forms(self, tokens: Sequence[Token]) -> list[int]:
        return [self.corpus.forms.find(token.text) for token in tokens]

    def _spell(self, unit: int) -> str:
        """A phrase is spelt as the corpus first has it, which keeps `'s` and ideographs free of spaces."""
        phrase = unit - self.lexicon.words
        if phrase < 0:
            return self.corpus.forms[unit]
        position = int(self.knowledge.positions[phrase])
        return self.corpus.stream.text(position, position + len(self.lexicon.phrases[phrase]))

    def _listed(self, units: Array, strengths: Array) -> list[tuple[str, float]]:
        return list(zip(map(self._text, units.tolist()), strengths.tolist(), strict=True))
