"""A glossary and its parts."""

from dataclasses import dataclass
from typing import Literal

from glossator.results import Definition, Example, Result, Sense

NO_SENSE = "none"
"""In place of a sense key: no WordNet sense is to be shown."""


@dataclass(frozen=True)
class Decision(Result):
    """What a reviewer has settled about a term. None leaves a matter to the draft."""

    term: str
    verdict: Literal["accept", "reject"] | None = None
    sense: str | None = None
    """A sense key, or `NO_SENSE`."""
    definition: str | None = None
    expansion: str | None = None


@dataclass(frozen=True)
class Place(Result):
    """A document that uses a term, with the line of the first use."""

    file: str
    line: int
    uses: int


@dataclass(frozen=True)
class Entry(Result):
    term: str
    kind: Literal["word", "phrase", "acronym"]
    variants: tuple[str, ...] = ()
    """Its other spellings in the corpus, commonest first."""
    uses: int = 0
    score: float = 0.0
    """How much a newcomer needs it, from 0 to 1."""
    status: Literal["unknown", "listed", "new"] = "unknown"
    """As in `Explanation`."""
    expansion: str | None = None
    """What it stands for. The reviewer's, if there is one."""
    acronym: str | None = None
    """What stands for it."""
    definition: Definition | None = None
    """The reviewer's, or else the corpus's, the writer's or WordNet's. None if there is no sure one."""
    example: Example | None = None
    """A sentence that uses the term, if none defines it."""
    senses: tuple[Sense, ...] = ()
    """Best first, and none if the evidence is weak. A reviewer's choice stands alone, with confidence 1."""
    related: tuple[str, ...] = ()
    """The terms of other entries."""
    places: tuple[Place, ...] = ()
    """The documents that use it most."""
    decision: Decision | None = None
    passages: tuple[Definition, ...] = ()
    """Those of the corpus that are likeliest to define it, best first, for a reviewer to choose from."""

    @property
    def own_definition(self) -> str | None:
        return self.decision.definition if self.decision else None

    @property
    def verdict(self) -> str | None:
        return self.decision.verdict if self.decision else None


@dataclass(frozen=True)
class Glossary(Result):
    entries: tuple[Entry, ...]
    """The most needed first."""
    notes: tuple[str, ...] = ()
    """About decisions that could not be applied. They stay in the review file."""
