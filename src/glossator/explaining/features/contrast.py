"""Whether a candidate's name makes it the term's sibling, which is no answer however alike the two are used."""

from glossator.explaining.contrasts import siblings
from glossator.explaining.evidence import LABELLED, Gathered
from glossator.ranking import Columns


@LABELLED.group
def sibling(gathered: Gathered) -> Columns:
    same_head = siblings(gathered.batch, gathered.pool, last=True)
    yield "same_modifier", siblings(gathered.batch, gathered.pool, last=False)
    yield "same_head", same_head
    yield "same_head.below", gathered.pool.from_children(same_head) ** 0.5
