"""Which of a known word's listed senses the user's sentences would mean."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from glossator.explaining.subjects import Subject
from glossator.grammar.target import Target

if TYPE_CHECKING:
    from glossator.senses.ranker import SenseRanker


def with_sense_chances(subjects: Sequence[Subject], sense_ranker: Callable[[], "SenseRanker"]) -> list[Subject]:
    asked = [
        (place, example)
        for place, subject in enumerate(subjects)
        for example in subject.given
        if subject.word != subject.erased
    ]
    if not asked:
        return list(subjects)
    ranker = sense_ranker()
    wordnet = ranker.inventory.wordnet
    targets = [
        Target(example.text, example.start, example.end, subjects[place].pos, wordnet.words[subjects[place].word])
        for place, example in asked
    ]
    candidates, chances = ranker.chances(ranker.parser.uses(targets))
    synsets = candidates.synsets
    means: list[dict[int, float]] = [defaultdict(float) for _ in subjects]
    for use, synset, chance in zip(candidates.owners.tolist(), synsets.tolist(), chances.tolist(), strict=True):
        place = asked[use][0]
        means[place][synset] += chance / len(subjects[place].given)
    return [replace(subject, sense_chances=own) for subject, own in zip(subjects, means, strict=True)]
