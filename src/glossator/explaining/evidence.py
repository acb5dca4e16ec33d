"""A batch's votes and candidates, and the two sets of features that are worked out from them."""

from collections.abc import Iterable
from dataclasses import dataclass

from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues import SOURCES
from glossator.explaining.pool import Links, Pool
from glossator.explaining.votes import Votes
from glossator.ranking import FeatureSet


@dataclass(frozen=True)
class Gathered:
    batch: SubjectBatch
    votes: dict[str, Votes]
    """By the name of their source."""
    pool: Pool


CORPUS: FeatureSet[Gathered] = FeatureSet()
"""What the corpus and WordNet tell of a term that WordNet lacks. Hidden words can teach how to weigh it."""

LABELLED: FeatureSet[Gathered] = FeatureSet()
"""What only labelled terms can teach: listed senses, the reader, the user's sentences and pretrained models."""


def gather(batch: SubjectBatch, more: Iterable[Links] = ()) -> Gathered:
    """`more` are (subject, synset) pairs that must be among the candidates."""
    votes = {source.name: Votes(batch, source) for source in SOURCES if batch.pretrained.lm or not source.needs_lm}
    parts = [part for own in votes.values() for part in own.proposals()]
    return Gathered(batch, votes, Pool(batch.scope, [*parts, batch.listed, *more]))
