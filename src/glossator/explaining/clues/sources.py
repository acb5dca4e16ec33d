"""How a source of clues is declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.batch import SubjectBatch


class Clues(NamedTuple):
    """Columns. `owners` are numbers of subjects, and a word of -1 is passed over."""

    owners: Array
    words: Array
    weights: Array

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, float]]) -> "Clues":
        owners, words, weights = np.array(list(rows), float).reshape(-1, 3).T
        return cls(owners.astype(int), words.astype(int), weights)


Finder = Callable[[SubjectBatch], Clues]


@dataclass(frozen=True)
class ClueSource:
    name: str
    find: Finder
    reason: str
    """What users are told of a clue whose word is in the sense."""
    reason_below: str | None = None
    """The same where its word names a kind of the sense, if that needs other words."""
    proposes: bool = True
    """Whether its words' senses become candidates. If not, it only supports those of other sources."""
    every_sense: bool = False
    """Whether even their unlikely senses do."""
    wide: bool = False
    """Whether its votes also count two levels up, one level down, and in the lexicographer file."""
    in_glosses: bool = False
    """Whether its words count where a candidate's gloss has them."""
    needs_lm: bool = False
    """Whether it takes part only with a language model."""


DECLARED: list[ClueSource] = []


def source(reason: str, reason_below: str | None = None, **flags: Any) -> Callable[[Finder], ClueSource]:
    """The source has the function's name."""

    def declare(find: Finder) -> ClueSource:
        DECLARED.append(ClueSource(find.__name__, find, reason, reason_below, **flags))
        return DECLARED[-1]

    return declare
