"""Fits the ranker of defining passages, to the authors' definitions and to the labels in passages.tsv."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from glossator.base.tables import Array, spans
from glossator.mining.defining.features import PassageBatch
from glossator.mining.defining.passages import Passages
from glossator.ranking import Ranker
from training.fitting import Case, Recipe, calibrated, fit, rows_of
from training.glossary.marking import ADDED
from training.glossary.tables import Lesson
from training.glossary.texts import Text, credit_of

LABELS = Path(__file__).with_name("passages.tsv")
RECIPE = Recipe(
    widths=(48,),
    epochs=7,
    pointwise=0.5,
    any_right=0,
    soft=True,
    dropout=0.03,
    optional={"wordnet": 0.15},
    decay=0.4,
    rate=1.2e-2,
    batch=96,
    members=3,
)
_LABEL_WEIGHT = 8.0
_SURELY_DEFINES = 0.5  # agreement
_ABOVE, _MOST_BYSTANDERS = 5, 500
_USUAL_TERMS = 250  # a longer glossary weighs more, but not in proportion


@dataclass(frozen=True)
class Judged:
    """The passages that would be read for some terms of a text."""

    batch: PassageBatch
    agreement: Array
    """With the authors; NaN for a term that they do not define."""
    labels: Array
    """1 if it is fit to publish as the term's definition, 0 if not, and NaN if it has no label."""
    weight: float


@dataclass(frozen=True)
class PassageLesson:
    names: list[str]
    cases: list[Case]


def judged(text: Text) -> Judged:
    labelled = defaultdict(dict)
    for term, own in _labels().get(text.name, {}).items():
        labelled[text.finder.runs.find(term)] |= own
    defined = {number: term for number, term in text.by_run.items() if term.definitions}
    numbers = [*defined, *sorted(labelled.keys() - defined.keys() - {-1})]
    batch = text.finder.definitions.batch(text.finder.runs.uses.of_terms(np.array(numbers)))
    passages = batch.passages
    agreement, labels = np.full((2, len(passages)), np.nan)
    authored = passages.offsets[len(defined)]
    agreement[:authored] = text.agreement(passages, list(defined.values()))[:authored]
    for number, rows in zip(numbers, passages.slices(), strict=True):
        for row in range(rows.start, rows.stop) if number in labelled else ():
            labels[row] = labelled[number].get(mark_of(text, passages, row), np.nan)
    # On the pages that were added to an excerpt, a passage is the authors' definition or none.
    stream = text.finder.reader.stream
    is_added = np.array([ADDED in name for name in stream.documents.tolist()])[stream.document_of(passages.firsts)]
    labels = np.where(is_added, agreement > _SURELY_DEFINES, labels)
    return Judged(batch, agreement, labels, text.weight * min(1, _USUAL_TERMS / max(len(defined), 1)) ** 0.5)


def mark_of(text: Text, passages: Passages, row: int) -> str:
    """A checksum stands for a passage in the labels, which hold nothing of the texts."""
    letters = re.sub("[^a-z]", "", text.finder.reader.stream.text(passages.firsts[row], passages.ends[row]).lower())
    return f"{crc32(letters.encode()):08x}"


def word_lesson(text: Text) -> Lesson:
    own = judged(text)
    is_labelled = ~np.isnan(own.labels)
    credit = np.where(is_labelled, own.labels, credit_of(own.agreement, own.batch.passages))
    known = ~np.isnan(credit)
    return Lesson(own.batch.word_rows().T[known], credit[known], np.where(is_labelled, 3, own.weight)[known])


def passage_lesson(text: Text) -> PassageLesson:
    own = judged(text)
    features = own.batch.features
    rows, cases = rows_of(features), []
    credit = np.where(np.isnan(own.labels), credit_of(own.agreement, own.batch.passages), own.labels)
    for term in own.batch.passages.slices():
        if not np.isnan(own.agreement[term]).any():
            cases.append(Case(rows[term], credit[term], own.weight))
        if (labelled := ~np.isnan(own.labels[term])).any():
            cases.append(Case(rows[term][labelled], own.labels[term][labelled], _LABEL_WEIGHT * text.weight))
    if len(bystanders := _bystanders(text, own)):
        parts = np.array_split(bystanders, len(bystanders) // 4 + 1)
        cases += [Case(part, np.zeros(len(part)), text.weight) for part in parts]
    return PassageLesson(list(features), cases)


def _bystanders(text: Text, own: Judged) -> Array:
    """The features of other words in or just above a passage that defines one of the authors' terms.

    "A slipway is a ramp" does not define "ramp", nor "Basics" if that is its heading.
    """
    passages, every = own.batch.passages, text.finder.runs.uses
    defining = np.flatnonzero(own.agreement > _SURELY_DEFINES)[:: len(text.by_run) // _USUAL_TERMS + 1]
    covered = np.zeros(len(text.finder.reader.stream), bool)
    firsts = np.minimum(passages.firsts, passages.use_starts)[defining] - _ABOVE
    covered[spans(firsts, passages.ends[defining] - firsts)[1]] = True
    is_near = covered[every.starts] & (every.ends - every.starts < 3)
    numbers = np.setdiff1d(every.owners[is_near], list(text.by_run))
    numbers = np.sort(np.random.default_rng(0).permutation(numbers[every.sizes[numbers] < 100])[:_MOST_BYSTANDERS])
    if not len(numbers):
        return np.empty(0)
    batch = text.finder.definitions.batch(every.of_terms(numbers))
    is_same = np.isin(batch.passages.ends, passages.ends[defining])
    return rows_of(batch.features)[is_same]


def fit_passages(lessons: Sequence[PassageLesson]) -> None:
    fit(lessons[0].names, [case for lesson in lessons for case in lesson.cases], RECIPE).save("definitions")


def scored_labels(text: Text) -> list[tuple[Array, Array]]:
    """The score and the label of each labelled passage, by itself."""
    own = judged(text)
    scores, is_labelled = Ranker.named("definitions").scores(own.batch.features), ~np.isnan(own.labels)
    return [(scores[[row]], own.labels[[row]]) for row in np.flatnonzero(is_labelled)]


def calibrate(lessons: Sequence[list[tuple[Array, Array]]]) -> None:
    """A chance is that of being fit to publish."""
    if scored := [pair for lesson in lessons for pair in lesson]:
        calibrated(Ranker.named("definitions"), scored).save("definitions")


def has_labels(text: Text) -> bool:
    return text.name in _labels()


@cache
def _labels() -> dict[str, dict[str, dict[str, int]]]:
    """By text, term and mark."""
    labels = defaultdict(lambda: defaultdict(dict))
    for line in LABELS.read_text(encoding="utf-8").splitlines():
        label, text, term, mark = line.split("\t")
        labels[text][term][mark] = int(label)
    return labels
