"""Maps the encoder's vectors of a use and of a sense into one small space, in which their product is a score."""

from dataclasses import dataclass, fields

import numpy as np

from glossator.base.tables import Array
from glossator.ranking import weights


@dataclass(frozen=True)
class Matcher:
    first: Array  # from a use to the small space, and after that to a hidden layer
    biases: Array
    second: Array  # from the hidden layer to the small space
    for_senses: Array
    marks: Array  # the sorted `SenseCandidates.marks` of senses that have a correction of their own
    corrections: Array  # in 8 bits
    scale: Array

    @staticmethod
    @weights.remembered
    def fitted() -> "Matcher":
        arrays = weights.load("sense-matcher")
        stored = (arrays[field.name] for field in fields(Matcher))
        return Matcher(*(array.astype(np.float32) if array.dtype == np.float16 else array for array in stored))

    def queries(self, uses: Array) -> Array:
        """From `use_vectors`."""
        values = uses.reshape(-1, len(self.first)) @ self.first + self.biases
        direct, hidden = np.hsplit(values, [self.second.shape[1]])
        return direct + np.maximum(hidden, 0) @ self.second

    def keys(self, senses: Array, marks: Array) -> Array:
        """From `sense_vectors`."""
        places = self.marks[:-1].searchsorted(marks)
        scales = self.scale * (self.marks[places] == marks)
        return senses.reshape(-1, len(self.for_senses)) @ self.for_senses + self.corrections[places] * scales[:, None]
