"""Gathers what a writer is told of a term."""

from collections.abc import Sequence
from functools import cached_property

from glossator.corpus.lookup import Term, find, twins_of
from glossator.corpus.view import Corpus
from glossator.mining import acronyms
from glossator.mining.defining.finder import DefinitionFinder
from glossator.mining.uses import Uses
from glossator.writing.field import field_of
from glossator.writing.prompt import MOST_PASSAGES, Request


class Requests:
    """A glossary, `explain` and the explorer all ask here, so that a term gets one draft, from one cached reply."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def of(self, texts: Sequence[str]) -> list[Request]:
        """A term that the corpus lacks has no passages."""
        terms = {text: find(self._corpus, text) for text in texts}
        used = {text: term for text, term in terms.items() if term.count}
        expansions = {text: acronyms.expansion(self._corpus, term, text) for text, term in used.items()}
        uses = Uses.of([self._spellings(term, expansions[text]) for text, term in used.items()])
        found = self._finder.best(uses, MOST_PASSAGES) if used else []
        passages = {text: tuple(one.definition for one in own) for text, own in zip(used, found, strict=True)}
        return [Request(text, expansions.get(text), self._field, passages.get(text, ())) for text in texts]

    def _spellings(self, term: Term, expansion: str | None) -> list[Term]:
        """What is said of an acronym is said of its long form, and the other way round."""
        alias = expansion if expansion and " " in expansion else acronyms.acronym(self._corpus, term)
        aliases = [find(self._corpus, alias)] if alias and len(alias) > 2 else []
        return [term, *twins_of(self._corpus, term), *aliases]

    @cached_property
    def _field(self) -> str:
        return field_of(self._corpus)

    @cached_property
    def _finder(self) -> DefinitionFinder:
        return DefinitionFinder(self._corpus)
