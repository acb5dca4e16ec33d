"""The sentence encoder's vectors for some subjects: their names, their uses and their definitions."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.space import unit
from glossator.explaining.matching import NearestGlosses
from glossator.explaining.pool import Links, Scope
from glossator.explaining.reader.glosses import EncodedGlosses
from glossator.explaining.selection import best_columns
from glossator.explaining.subjects import Subject, sentences_of, trimmed
from glossator.explaining.toolkit import Toolkit
from glossator.pretrained.encoder import cosines

_SENTENCES, _REACH = 2, 80
_NEAREST, _CLASSES = 24, 16
_PER_FIELD = 0.04  # what the log of the fields that a class serves is worth beside a cosine
_MIXTURE = {"name": 1.0, "use": 1.0, "sentences": 0.7, "definition": 1.0}


class EncodedSubjects:
    def __init__(self, tools: Toolkit, scope: Scope, subjects: Sequence[Subject], glosses: EncodedGlosses) -> None:
        self.index, self._corpus, self._classes = glosses.index, tools.corpus, tools.classes
        size, encoder = len(subjects), self.index.encoder
        sentences, uses = np.array([self._uses(subject) for subject in subjects]).swapaxes(0, 1)
        self.lexfiles = glosses.lexfiles[:size]
        self.vectors = {
            "name": encoder.encode([subject.name for subject in subjects]),
            "use": uses,
            "sentences": sentences,
            "definition": glosses.vectors[:size, 0],
            "gloss": glosses.vectors[:size, 1],
            "projected": glosses.hypernyms[:size],
            "field": np.broadcast_to(self.index.field, uses.shape),
        }
        self.vectors["all"] = unit(np.sum([weight * self.vectors[name] for name, weight in _MIXTURE.items()], axis=0))
        self.nearest = NearestGlosses(self.index, scope, self.vectors["all"], _NEAREST)

    def likely_classes(self) -> Links:
        """The usual classes of jargon that are nearest to each subject and to the corpus's field."""
        common = self._classes.common
        table = cosines(self.index.vectors[common], unit(self.vectors["all"] + self.vectors["field"]))
        owners, columns, _ = best_columns(table + _PER_FIELD * np.log(self._classes.fields[common]), _CLASSES)
        return owners, common[columns]

    def _uses(self, subject: Subject) -> Array:
        """The mean vector of a few sentences, and that of the term in them."""
        total = np.zeros((2, self.index.vectors.shape[1]), np.float32)
        for example in sentences_of(self._corpus, subject, _SENTENCES):
            short = trimmed(example, _REACH)
            total += self.index.encoder.encode_words(short.text, [(short.start, short.end)])[0]
        return unit(total)
