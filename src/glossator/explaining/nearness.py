"""How near some subjects lie to the corpus's other terms, in its two vector spaces."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from glossator.base.tables import Array, Ragged
from glossator.corpus.browse import neighbours
from glossator.corpus.space import unit
from glossator.explaining.selection import best_columns
from glossator.explaining.subjects import Subject
from glossator.ranking.candidates import best_each
from glossator.results import Neighbour
from glossator.senses.inventory import Inventory

_KNOWN, _JARGON, _SHOWN = 100, 16, 8


class Nearness:
    def __init__(self, inventory: Inventory, subjects: Sequence[Subject]) -> None:
        self._corpus, self._subjects = inventory.corpus, subjects
        self.tables = [
            space.cosines(np.array([subject.vectors[number] for subject in subjects]))
            for number, space in enumerate(self._corpus.spaces)
        ]
        """For each space, the cosine of each subject with every row but its own."""
        for place, subject in enumerate(subjects):
            own = _own_rows(inventory, subject)
            for table in self.tables:
                table[place, own] = 0
        self.both = np.add(*self.tables)
        self.both *= inventory.row_weights

        known = self._corpus.known_rows
        self.known = best_columns(self.both[:, :known], _KNOWN)
        """(subject, row, rank) for the nearest terms that WordNet has."""
        owners, rows, ranks = best_columns(self.both[:, known:], _JARGON)
        self.jargon = owners, rows + known, ranks
        """The same for those that it lacks."""

    def neighbours(self, place: int) -> tuple[Neighbour, ...]:
        """The nearest terms of one subject, whether WordNet has them or not."""
        rows = self._nearest_rows[place]
        return neighbours(self._corpus, self._subjects[place].term, rows, self.both[place, rows], _SHOWN)

    def centroid(self, place: int) -> Array:
        """The unit mean of one subject's neighbours, in both spaces side by side."""
        rows = self._nearest_rows[place][:10]
        return unit(np.hstack([space.vectors(rows) for space in self._corpus.spaces]).sum(axis=0))

    @cached_property
    def _nearest_rows(self) -> Ragged:
        owners, rows, _ = map(np.concatenate, zip(self.known, self.jargon, strict=True))
        best, _ = best_each(owners, self.both[owners, rows], 2 * _SHOWN)
        return Ragged.grouped(owners[best], rows[best], len(self._subjects))


def _own_rows(inventory: Inventory, subject: Subject) -> list[int]:
    rows = [inventory.corpus.term_rows[subject.term.number]] if subject.term.number >= 0 else []
    if subject.word >= 0:
        rows += [inventory.word_rows[subject.word], *inventory.sense_rows[inventory.wordnet.word_senses[subject.word]]]
    return [row for row in rows if row >= 0]
