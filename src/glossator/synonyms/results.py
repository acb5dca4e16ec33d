"""A synonym rule."""

from dataclasses import dataclass
from typing import Literal

from glossator.results import Result

RuleKind = Literal["reviewed", "acronym", "spelling", "alias", "abbreviation", "synonym", "broader"]


@dataclass(frozen=True)
class Rule(Result):
    """A search for `term` should also find `synonym`."""

    term: str
    synonym: str
    kind: RuleKind
    mutual: bool
    """Whether the reverse holds too."""
    uses: int
    """Of both in the corpus."""
