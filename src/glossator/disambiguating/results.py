"""What `disambiguate` answers."""

from dataclasses import dataclass

from glossator.results import Result, Sense


@dataclass(frozen=True)
class Reading(Result):
    """A word or phrase of a text, with its offsets and its senses, likeliest first."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    senses: tuple[Sense, ...]
    known: bool = True
    """Whether WordNet lists the word as this corpus uses it. If not, the senses come from `explain`."""
    reason: str | None = None
    """Why there are no senses, or why the evidence for an unknown word's is weak."""


@dataclass(frozen=True)
class Disambiguation(Result):
    text: str
    words: tuple[Reading, ...]
