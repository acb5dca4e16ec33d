"""The parts of the subject's name, and of what it stands for."""

from collections.abc import Iterator

from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source


@source("named after", every_sense=True, wide=True, in_glosses=True)
def head(batch: SubjectBatch) -> Clues:
    return Clues.of(_parts(batch, heads=True))


@source("named after", proposes=False, in_glosses=True)
def modifier(batch: SubjectBatch) -> Clues:
    return Clues.of(_parts(batch, heads=False))


def _parts(batch: SubjectBatch, heads: bool) -> Iterator[tuple[int, int, float]]:
    for owner, subject in enumerate(batch.subjects):
        names = [subject.expansion.lower()] if subject.expansion else []
        if " " in subject.text or not (names and subject.text.isupper()):  # the letters of an acronym spell nothing
            names.append(subject.text)
        for name in names:
            yield from (
                (owner, word, weight) for word, weight, is_head in batch.tools.names.parts(name) if is_head == heads
            )
