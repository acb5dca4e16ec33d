"""What a check reports."""

from dataclasses import dataclass
from typing import Literal

from glossator.results import Place, Result

FindingKind = Literal["undefined", "unexpanded", "unused", "spelling", "avoided"]


@dataclass(frozen=True)
class Finding(Result):
    kind: FindingKind
    term: str
    message: str
    file: str
    """Relative to the current folder, if it is to be found from there."""
    line: int
    preferred: str | None = None
    """What to write instead."""
    places: tuple[Place, ...] = ()
    """Each line that is to change, if the fault is in the text."""


@dataclass(frozen=True)
class Check(Result):
    findings: tuple[Finding, ...]
    passed_over: int = 0
    """The findings that the baseline has."""
    notes: tuple[str, ...] = ()
    """About lines of the review file that could not be applied."""
