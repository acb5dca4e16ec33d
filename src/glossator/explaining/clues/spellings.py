"""Other spellings of the subject, and what it stands for."""

from collections.abc import Iterator

from glossator.english.spelling import respellings
from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source
from glossator.explaining.subjects import Subject


@source("also written", every_sense=True)
def respelling(batch: SubjectBatch) -> Clues:
    return Clues.of((owner, word, 1) for owner, subject in enumerate(batch.subjects) for word in _words(batch, subject))


def _words(batch: SubjectBatch, subject: Subject) -> Iterator[int]:
    yield from (word for word in map(batch.wordnet.words.find, respellings(subject.text.lower())) if word >= 0)
    if subject.expansion:
        yield batch.tools.names.lemma(subject.expansion.lower())
