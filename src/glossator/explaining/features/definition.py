"""What the reader makes of the subject's definitions."""

import numpy as np

from glossator.explaining.evidence import LABELLED, Gathered
from glossator.explaining.reader.features import overlap_with
from glossator.ranking import Columns

_LOWEST_SCORE = -10
_PASSED_ON = (
    "named.genus.prior",
    "named.complement.prior",
    "named.head.prior",
    "named.early",
    "named.length",
    "siblings.genus",
    "siblings.head",
)
_WITHOUT_GLOSS = 0.1  # the weight of a reading that had only the name to go on


@LABELLED.group
def reader(gathered: Gathered) -> Columns:
    pool, readings = gathered.pool, gathered.batch.readings
    ours = pool.owners, pool.synsets
    yield "score", readings.first(readings.scores.clip(_LOWEST_SCORE), *ours, missing=_LOWEST_SCORE)
    for name in _PASSED_ON:
        yield name, readings.first(readings.features[name], *ours)

    weights = readings.chances + _WITHOUT_GLOSS
    weights /= np.bincount(readings.subjects, weights)[readings.subjects]
    glosses, synsets = readings.pool.owners, readings.pool.synsets
    shares = pool.sum_at(pool.place(readings.subjects[glosses], synsets), weights[glosses] * readings.shares)
    chances = readings.chances[pool.owners]
    yield from pool.spread(shares)
    yield "sure", np.sqrt(shares) * chances

    # A listed sense is none of the reader's candidates. It fits if it is a kind of what the definition says.
    at, ancestors = np.arange(len(pool)), pool.synsets
    above = np.zeros(len(pool))
    for _ in range(4):
        links, ancestors = pool.wordnet.related("hypernym").take(ancestors)
        at = at[links]
        above += pool.sum_at(at, readings.first(readings.shares, pool.owners[at], ancestors))
    yield "ancestors", np.sqrt(above)
    shared = overlap_with(readings.batch, pool)
    yield "overlap", shared
    yield "overlap.sure", shared * chances
