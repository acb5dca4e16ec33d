"""The explainer's first two rankers, which learn from WordNet's own words, hidden in turn."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from glossator import Model, Question
from glossator.base.tables import Array, top
from glossator.explaining.batch import Pretrained, SubjectBatch
from glossator.explaining.evidence import gather
from glossator.explaining.features import CORPUS
from glossator.explaining.pool import Pool
from glossator.explaining.stack import FIRST, HIDDEN, by_corpus, stacked
from glossator.explaining.subjects import Defined, Subject, narrowed_to
from glossator.ranking import Features, Ranker
from training import explain_questions as questions
from training.corpora import FIELDS
from training.data import Data
from training.explain_questions import BATCH, Labelled
from training.fitting import Case, Recipe, calibrated, columns_of, rows_of
from training.fitting import fit as fit_ranker

_WORDS = {"general": 9000, "small": 3500, "biomed": 800} | dict.fromkeys(FIELDS, 100)
_DEV = ("general", "small")
_FIRST = Recipe(widths=(48, 16), epochs=3, any_right=0)
_HIDDEN = Recipe(widths=(128, 48), epochs=8, dropout=0.05)
_LIKELIEST, _OF_THE_REST = 60, 16  # the candidates that the second ranker learns from
_PROBED = {
    "slipway": ["a ramp on which boats are moved", "a kind of track or channel"],
    "enzyme": ["a protein that speeds a reaction"],
    "fruit tree": ["a tree grown for its fruit"],
    "carry": ["to move while holding"],
} | dict.fromkeys(("boat", "quickly", "shrub", "disease", "beautiful", "seashore"), ())


@dataclass
class Gathering:
    """Some questions' candidates, with a row of features for each."""

    pool: Pool
    names: list[str]
    rows: Array
    credit: Array

    def features(self) -> Features:
        return columns_of(self.names, self.rows)


def fit(data: Data) -> None:
    dev = {name: _dev(data, name) for name in (_DEV[:1] if data.smoke else _DEV)}
    unseen = {item.question.term for items in dev.values() for item in items}
    gatherings = [part for name in (dev if data.smoke else _WORDS) for part in gathered(data, name, unseen)]
    first, second = fitted(gatherings)
    first.save(FIRST)
    second.save(HIDDEN)

    models = {name: data.model(name, encoder=False) for name in dev}
    calibrated(second, [pair for name, items in dev.items() for pair in _scored(models[name], items)]).save(HIDDEN)
    for name, items in dev.items():
        answers = models[name].explain_many([item.question for item in items], hide=True)
        outcomes = [questions.outcome(models[name].wordnet, *pair) for pair in zip(items, answers, strict=True)]
        questions.report(f"hidden words, {name}", outcomes)


def _dev(data: Data, name: str) -> list[Labelled]:
    return questions.labelled(data.model(name).wordnet, data.items(f"explain-hidden-{name}-dev"), "hidden")


def words_to_hide(model: Model, count: int) -> list[int]:
    """A longer list starts with a shorter one."""
    return questions.words_to_ask(model, count, uses=(12, 5000), most_senses=3)


def words_learnt(name: str) -> int:
    return _WORDS[name]


def gathered(data: Data, name: str, unseen: set[str]) -> Iterator[Gathering]:
    model = data.model(name, encoder=False)
    words = words_to_hide(model, 20 if data.smoke else _WORDS[name])
    items = questions.hidden(model, [word for word in words if model.wordnet.words[word] not in unseen])
    for start in range(0, len(items), BATCH):
        some = items[start : start + BATCH]
        subjects = model._explainer.subjects([item.question for item in some], hide=True)
        subjects[::10] = _from_few_uses(model, subjects[::10])
        found = gather(SubjectBatch(model._explainer.tools, subjects, Pretrained()))
        features, credit = CORPUS(found), questions.credit_of(found.pool, [item.gold for item in some])
        # A new pool, since that one has cached much by now.
        pool = Pool(found.pool.scope, [(found.pool.owners, found.pool.synsets)])
        yield Gathering(pool, list(features), rows_of(features, np.float16), credit)


def _from_few_uses(model: Model, subjects: Sequence[Subject]) -> list[Subject]:
    random = np.random.default_rng(len(subjects[0].forms))
    kept = (random.permutation(len(subject.forms))[: random.choice([1, 2, 3, 6])] for subject in subjects)
    return [narrowed_to(model.corpus, subject, np.sort(uses)) for subject, uses in zip(subjects, kept, strict=True)]


def fitted(gatherings: Sequence[Gathering]) -> tuple[Ranker, Ranker]:
    first = fit_ranker(gatherings[0].names, [case for part in gatherings for case in _near_cases(part)], _FIRST)
    cases = []
    for part in gatherings:
        scores = first.scores(part.features())
        more = stacked("first", part.pool, scores)
        rows = np.hstack([part.rows, rows_of(more, np.float16)])
        for own in part.pool.slices():
            kept = part.credit[own] > 0
            kept[top(scores[own], _LIKELIEST)] = kept[::_OF_THE_REST] = True
            cases.append(Case(rows[own][kept], part.credit[own][kept]))
    return first, fit_ranker([*gatherings[0].names, *more], cases, _HIDDEN)


def _near_cases(part: Gathering) -> Iterator[Case]:
    """A candidate just below a right one has half the credit: its votes would go to the right place."""
    credit = np.maximum(part.credit, 0.5 * part.pool.best_parent(part.credit))
    return (Case(part.rows[own], credit[own]) for own in part.pool.slices() if credit[own].any())


def _scored(model: Model, items: Sequence[Labelled]) -> Iterator[tuple[Array, Array]]:
    for start in range(0, len(items), BATCH):
        some = items[start : start + BATCH]
        scored = by_corpus(gather(_batch(model, [item.question for item in some])))
        credit = questions.credit_of(scored.gathered.pool, [item.gold for item in some])
        yield from ((scored.scores[own], credit[own]) for own in scored.gathered.pool.slices())


def _batch(model: Model, asked: Sequence[Question]) -> SubjectBatch:
    return SubjectBatch(model._explainer.tools, model._explainer.subjects(asked, hide=True), Pretrained())


def probe(model: Model) -> dict[str, Features]:
    gathered = gather(SubjectBatch(model._explainer.tools, probed(model, hide=True), Pretrained()))
    return {FIRST: CORPUS(gathered), HIDDEN: by_corpus(gathered).features}


def probed(model: Model, hide: bool) -> list[Subject]:
    """Their definitions are fixed, so that a refit of the finder, whose chances are calibrated, needs none here."""
    subjects = model._explainer.subjects(list(map(Question, _PROBED)), hide)
    definitions = ([Defined(gloss, 0.6) for gloss in glosses] for glosses in _PROBED.values())
    return [replace(subject, definitions=own) for subject, own in zip(subjects, definitions, strict=True)]


def sample(root: Path) -> None:
    line = {"term": "frog", "gold": ["amphibian%1:05:00::"], "erased": []}
    (root / "sets" / "explain-hidden-general-dev.jsonl").write_text(json.dumps(line))
