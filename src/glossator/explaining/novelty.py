"""The one place that decides whether a word of WordNet has a new meaning."""

from typing import Literal

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.stack import Scored

NEW = 0.5
"""Above this novelty, the meaning is new."""


def is_listed(scored: Scored) -> Array:
    """For each candidate, whether WordNet lists it for the subject."""
    pool = scored.gathered.pool
    return pool.count_at(pool.place(*scored.gathered.batch.listed)) > 0


def novelties(scored: Scored) -> Array:
    """For each subject, the chance that none of its listed senses fits."""
    pool = scored.gathered.pool
    return np.clip(1 - pool.sum(pool.softmax(scored.scores) * is_listed(scored)), 0, 1)


def status_of(is_known: bool, novelty: float) -> Literal["unknown", "listed", "new"]:
    if not is_known:
        return "unknown"
    return "new" if novelty > NEW else "listed"
