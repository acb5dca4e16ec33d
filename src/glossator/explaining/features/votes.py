"""The clues' votes."""

import numpy as np

from glossator.explaining.clues.neighbours import neighbour, positional
from glossator.explaining.evidence import CORPUS, LABELLED, Gathered
from glossator.explaining.votes import Votes
from glossator.ranking import Columns


def _voting(gathered: Gathered, needs_lm: bool) -> list[Votes]:
    return [own for own in gathered.votes.values() if own.source.needs_lm == needs_lm]


@CORPUS.group
def votes(gathered: Gathered) -> Columns:
    return (column for own in _voting(gathered, needs_lm=False) for column in own.columns(gathered.pool))


@LABELLED.group
def lm(gathered: Gathered) -> Columns:
    return (column for own in _voting(gathered, needs_lm=True) for column in own.columns(gathered.pool))


@CORPUS.group
def voters(gathered: Gathered) -> Columns:
    """How many neighbours agree, and how likely the senses are by which the clues voted."""
    pool, neighbours = gathered.pool, gathered.votes[neighbour.name]
    direct = neighbours.direct(pool)
    yield "beside", np.sqrt(np.maximum(pool.best_parent(pool.from_children(direct)) - direct, 0))
    yield "children", np.log1p(pool.from_children(direct > 0))
    yield "pos", neighbours.share_in(pool, pool.wordnet.synset_pos)
    yield "positional.pos", gathered.votes[positional.name].share_in(pool, pool.wordnet.synset_pos)

    every = _voting(gathered, needs_lm=False)
    places = np.concatenate([pool.place(own.owners, own.synsets) for own in every])
    yield "share", pool.max_at(places, np.concatenate([own.shares for own in every]))
    yield "fit", pool.max_at(places, np.concatenate([own.fits for own in every]))
