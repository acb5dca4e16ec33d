"""Features that tell what sort of synset a candidate is, whatever the query."""

import numpy as np

from glossator.explaining.pool import Pool
from glossator.ranking import Columns
from glossator.wordnet import LEXFILES, POS

_NOUNS = ("Tops", "person", "artifact", "act", "communication", "cognition", "attribute", "state", "substance", "group")
_LEXFILES = [*(f"noun.{name}" for name in _NOUNS), "adj.pert"]


def synset_columns(pool: Pool) -> Columns:
    inventory, wordnet, synsets = pool.inventory, pool.wordnet, pool.synsets
    for number, pos in enumerate(POS):
        yield pos, pool.pos == number
    for name in _LEXFILES:
        yield name, pool.lexfiles == LEXFILES.index(name)
    yield "instance", wordnet.synset_instance[synsets]
    yield "technical", wordnet.related("topic").lengths[synsets] > 0
    yield "depth", wordnet.depth[synsets]

    # To count a barred child would give the answer away.
    lost = pool.count_at(pool.place(*pool.scope.above(*pool.scope.barred)))
    yield "children", np.log1p(np.maximum(inventory.down.lengths[synsets] - lost, 0))
    yield "descendants", np.log1p(np.maximum(wordnet.descendants[synsets] - lost, 0))

    at, senses = pool.senses
    yield "capital", pool.sum_at(at, wordnet.sense_capital[senses]) > 0
    yield "size", np.log1p(pool.count_at(at))
    yield "tags", np.log1p(pool.sum_at(at, wordnet.sense_count[senses]))
    yield "prior", pool.max_at(at, wordnet.sense_prior[senses])
    yield "first_sense", pool.max_at(at, 1 / (wordnet.sense_rank[senses] + 1))
