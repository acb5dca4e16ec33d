"""Gathers what a writer is told of a term."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from glossator.corpus.lookup import Term, find, twins_of
from glossator.corpus.stream import SENTENCE_END
from glossator.mining import acronyms
from glossator.mining.defining.finder import DefiningPassage, DefinitionFinder
from glossator.mining.uses import Uses
from glossator.results import Example
from glossator.writing.field import field_of
from glossator.writing.prompt import MOST_PASSAGES, Request

_FEW = 4  # passages


class Requests:
    """A glossary, `explain` and the explorer all ask here, so that a term gets one draft, from one cached reply."""

    def __init__(self, finder: DefinitionFinder) -> None:
        self._finder, self._corpus = finder, finder.corpus

    def of(self, texts: Sequence[str]) -> list[Request]:
        """A term that the corpus lacks has no passages."""
        terms = {text: find(self._corpus, text) for text in texts}
        used = {text: term for text, term in terms.items() if term.count}
        expansions = {text: acronyms.expansion(self._corpus, term, text) for text, term in used.items()}
        uses = Uses.of([self._spellings(term, expansions[text]) for text, term in used.items()])
        found = self._finder.best(uses, MOST_PASSAGES) if used else []
        passages = dict(zip(used, map(self._passages, found), strict=True))
        return [Request(text, expansions.get(text), self._field, passages.get(text, ())) for text in texts]

    def _passages(self, found: Sequence[DefiningPassage]) -> tuple[Example, ...]:
        """What a rare term means is often said in the sentence before or after its few uses."""
        passages: list[Example] = [one.definition for one in found]
        for one in found if len(found) < _FEW else ():
            for beside in self._beside(one.position):
                if not any(beside.text[:-1] in passage.text for passage in passages):
                    passages.append(beside)
        return tuple(passages[:MOST_PASSAGES])

    def _beside(self, position: int) -> Iterator[Example]:
        """The sentences before and after, within the paragraph."""
        stream = self._corpus.stream
        first, end = stream.sentence(position)
        for border, inside in ((first - 1, first - 2), (end, end + 1)):
            if stream.at(np.array([border])).item() == SENTENCE_END:
                yield replace(self._corpus.example(stream.sentence(inside)[0], 1), start=0, end=0)

    def _spellings(self, term: Term, expansion: str | None) -> list[Term]:
        """What is said of an acronym is said of its long form, and the other way round."""
        alias = expansion if expansion and " " in expansion else acronyms.acronym(self._corpus, term)
        aliases = [find(self._corpus, alias)] if alias and len(alias) > 2 else []
        return [term, *twins_of(self._corpus, term), *aliases]

    @cached_property
    def _field(self) -> str:
        return field_of(self._corpus)
