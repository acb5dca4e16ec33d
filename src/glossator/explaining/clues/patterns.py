"""The words around the subject's uses: in telling patterns, or as collocates."""

import numpy as np

from glossator.corpus.contexts import REACH
from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source
from glossator.explaining.pool import joined, pair_keys, pairs_of
from glossator.mining.hearst import Matches
from glossator.ranking.candidates import best_each

_LISTED_WITH = "listed with", "listed with kinds of it"
_WINDOW = [*range(-REACH, 0), *range(1, REACH + 1)]


@source("said to be", in_glosses=True)
def hearst(batch: SubjectBatch) -> Clues:
    """Such a word counts even if it is no commoner here than elsewhere."""
    return _counted(batch, batch.cued.classes(), least=0.5, gain=0.125)


@source(*_LISTED_WITH)
def conjunct(batch: SubjectBatch) -> Clues:
    return _counted(batch, batch.cued.conjuncts())


@source(*_LISTED_WITH)
def alias(batch: SubjectBatch) -> Clues:
    return _counted(batch, batch.cued.aliases())


@source("used before", in_glosses=True)
def after(batch: SubjectBatch) -> Clues:
    """A name is often followed by its class: "the merge command"."""
    return _counted(batch, batch.cued.content(1))


@source("used near", proposes=False, in_glosses=True)
def around(batch: SubjectBatch) -> Clues:
    return _counted(batch, batch.cued.content(*_WINDOW), slots=len(_WINDOW), most=16)


def _counted(
    batch: SubjectBatch, matches: Matches, least: float = 0, gain: float = 0.25, slots: int = 1, most: int = 6
) -> Clues:
    """Words weigh by how often they were met, and by how far that is above chance."""
    corpus, term_words = batch.corpus, batch.tools.term_words
    uses, terms = joined(matches)
    is_known = term_words[terms] >= 0
    keys, counts = np.unique(pair_keys(batch.uses.owners[uses[is_known]], terms[is_known]), return_counts=True)
    owners, terms = pairs_of(keys)
    expected = slots * batch.uses.sizes[owners] * (corpus.counts[terms] + 5) / len(corpus.stream)
    weights = np.log1p(counts) * (least + gain * np.maximum(np.log(counts / expected), 0))
    best, _ = best_each(owners, weights, most)
    best = best[weights[best] > 0]
    return Clues(owners[best], term_words[terms[best]], weights[best])
