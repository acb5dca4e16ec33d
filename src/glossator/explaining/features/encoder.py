"""How well the sentence encoder matches the subject to each candidate's gloss."""

import numpy as np

from glossator.explaining.evidence import LABELLED, Gathered
from glossator.ranking import Columns


@LABELLED.group
def encoder(gathered: Gathered) -> Columns:
    pool, encoded = gathered.pool, gathered.batch.encoded
    if encoded is None:
        return
    is_listed = pool.count_at(pool.place(*gathered.batch.listed))
    queries = np.stack(list(encoded.vectors.values()), axis=1)
    for name, cosines in zip(encoded.vectors, encoded.index.cosines(pool, queries), strict=True):
        yield name, cosines
        yield f"{name}.gap", pool.gap(cosines)
        yield f"{name}.among_listed", is_listed * pool.gap(cosines * is_listed)
    yield "lexfile", encoded.lexfiles[pool.owners, pool.lexfiles].clip(-10)
    yield from encoded.nearest.votes(pool)
