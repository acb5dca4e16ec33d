"""What the reader makes of some subjects' definitions."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.matching import GlossIndex
from glossator.explaining.pool import Links
from glossator.explaining.reader.features import READER
from glossator.explaining.reader.glosses import Gloss, GlossBatch
from glossator.explaining.subjects import Subject
from glossator.explaining.toolkit import Toolkit
from glossator.ranking import Ranker

NAME = "explain-reader"
_WORTH_A_SECOND = 0.15  # the chance that a second passage defines the term


class GlossReadings:
    """Gloss n is the first of subject n. The second glosses that some subjects have come after those."""

    def __init__(self, tools: Toolkit, subjects: Sequence[Subject], index: GlossIndex | None) -> None:
        again = [place for place, subject in enumerate(subjects) if subject.chance_defined(1) > _WORTH_A_SECOND]
        read = [(subject, 0) for subject in subjects] + [(subjects[place], 1) for place in again]
        self.subjects = np.r_[np.arange(len(subjects)), again].astype(int)
        """Whose each gloss is."""
        self.chances = np.array([subject.chance_defined(rank) for subject, rank in read])
        self.batch = GlossBatch(tools, [_gloss(subject, rank) for subject, rank in read], index)
        self.pool = self.batch.pool
        self.features = READER(self.batch)
        self.scores = Ranker.named(NAME).scores(self.features)
        self.shares = self.pool.softmax(self.scores)

    def leaders(self, most: int) -> Links:
        glosses, synsets = self.pool.leaders(self.scores, most)
        return self.subjects[glosses], synsets

    def first(self, values: Array, owners: Array, synsets: Array, missing: float = 0) -> Array:
        """Of a value for each of the reader's candidates, those of some synsets for their subjects' first glosses."""
        return np.append(values, missing)[self.pool.place(owners, synsets)]


def _gloss(subject: Subject, rank: int) -> Gloss:
    text = subject.definitions[rank].gloss if subject.definitions else ""
    return Gloss(subject.name, text, subject.word, subject.pos)
