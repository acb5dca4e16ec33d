"""What `substitute`, `expand` and `augment` answer."""

from dataclasses import dataclass
from typing import Any

from glossator.results import Result


@dataclass(frozen=True)
class Substitute(Result):
    text: str
    """With the target's inflection and capitals."""
    lemma: str
    score: float
    """The chance that people would suggest it; with the method "sre", the paper's strength."""
    rewritten: str | None = None
    """The whole text with this substitute in place and a/an and a possessive mended. None in a `Column`."""


@dataclass(frozen=True)
class Substitution(Result):
    """Substitutes, best first, for `target`, which is `text[start:end]`."""

    text: str
    start: int
    end: int
    target: str
    lemma: str
    pos: str | None
    substitutes: tuple[Substitute, ...]
    reason: str | None = None
    """Why there are none."""

    def to_dict(self) -> dict[str, Any]:
        """Without looking at each value's type, which took a tenth of a batch's time."""
        return {**vars(self), "substitutes": [vars(substitute).copy() for substitute in self.substitutes]}


@dataclass(frozen=True)
class Column(Result):
    """One word or unit of a text, with its offsets and its substitutes."""

    text: str
    start: int
    end: int
    substitutes: tuple[Substitute, ...]


@dataclass(frozen=True)
class Expansion(Result):
    text: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Augmentation(Result):
    text: str
    variants: tuple[str, ...]
    """All different, and fewer than were asked for if the text allows no more."""
