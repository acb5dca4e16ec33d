"""How often a candidate explains the jargon of other fields."""

import numpy as np

from glossator.explaining.evidence import LABELLED, Gathered
from glossator.ranking import Columns


@LABELLED.group
def usual(gathered: Gathered) -> Columns:
    pool, classes = gathered.pool, gathered.batch.tools.classes
    fields = np.log1p(classes.fields[pool.synsets])
    yield "fields", fields
    yield "terms", np.log1p(classes.terms[pool.synsets])
    yield "above", pool.best_parent(fields)
    yield "typical", np.isin(pool.synsets, classes.typical)
