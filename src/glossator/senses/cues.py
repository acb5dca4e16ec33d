"""A table of weights for each sense, and for its broad class, beside each of the nearest words."""

from functools import lru_cache
from zlib import crc32

import numpy as np

from glossator.base.tables import Array
from glossator.ranking import weights
from glossator.senses.candidates import SenseCandidates

BITS = 19
_MIXERS = np.random.RandomState(0).randint(1 << 30, size=64).astype(np.uint32) * 4 + 1
_GOLDEN = np.uint32(2654435761)  # Knuth's multiplicative hash


def cue_scores(candidates: SenseCandidates) -> Array:
    arrays = weights.load("sense-cues")
    return arrays["table"][cues_of(candidates)].sum(axis=1) * float(arrays["scale"])


def cues_of(candidates: SenseCandidates) -> Array:
    """For each candidate, its places in the table."""
    tokens = [(*use.before[:2], *use.after[:2], use.inflection) for use in candidates.uses]
    singles = np.array([list(map(_stem, own)) for own in tokens], np.uint32)
    left, far_left, right, far_right, _ = singles.T
    pairs = [left * 31 + far_left, right * 31 + far_right, left * 31 + right]
    cues = np.column_stack([singles, *pairs])
    cues = (cues + _MIXERS[: cues.shape[1]])[candidates.owners]
    classes = _MIXERS[candidates.wordnet.synset_lexfile[candidates.synsets]]
    mixed = np.hstack([cues ^ candidates.marks[:, None], cues ^ classes[:, None]])
    return (mixed * _GOLDEN) >> (32 - BITS)


@lru_cache(1 << 17)
def _stem(token: str) -> int:
    return crc32(token[:5].lower().encode(errors="replace"))
