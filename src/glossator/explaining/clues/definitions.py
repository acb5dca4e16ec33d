"""The heads of the subject's definitions."""

from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source
from glossator.mining.heads import Role

_WEIGHTS = {Role.GENUS: 1.0, Role.ALTERNATIVE: 0.6, Role.COMPLEMENT: 0.3}


@source("defined as", every_sense=True, wide=True, in_glosses=True)
def genus(batch: SubjectBatch) -> Clues:
    return Clues.of(
        (owner, batch.wordnet.words.find(mention.lemma), _WEIGHTS[mention.role] * definition.chance)
        for owner, subject in enumerate(batch.subjects)
        for definition in subject.definitions
        for mention in batch.tools.mentions(definition.gloss)
        if mention.role in _WEIGHTS
    )
