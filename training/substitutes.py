"""Fits the substituter's rankers to the dev sets, and writes their weights into the package.

    python training/substitutes.py GENERAL_MODEL SMALL_MODEL EVAL_FOLDER

The small model teaches them what a few million words can tell. Figures are cross-validated by the target's lemma.
Run senses.py first: its weights give evidence here.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
from fitting import Case, calibrated, fit

import glossator
from glossator.base.tables import Array, top
from glossator.grammar.target import Target
from glossator.grammar.uses import Parser, Use
from glossator.ranking import Ranker
from glossator.senses.profiles import profiles
from glossator.substituting.candidates import Head, Pools
from glossator.substituting.language import Language
from glossator.substituting.substituter import Substituter

# The set with polysemous targets and careful answers is the smaller, and would be drowned.
_SETS = {"ls07": 4.0, "coinco": 1.7}
_DISGUISED_WEIGHT = 0.6
_NONSENSE = "blicketwug"
_SHOWN = 35_000  # questions in one fit; more, and it learns the lemmas of the dev sets by heart
_FOLDS, _CHUNK, _MEMBERS = 3, 256, 3


@dataclass(frozen=True)
class Question:
    use: Use
    gold: dict[str, float]  # shares of the votes
    source: str
    weight: float
    fold: int
    listed_as: str | None = None
    """The lemma whose entry in WordNet is passed off as the target's."""


def read(parser: Parser, folder: Path) -> list[Question]:
    questions = []
    for source, weight in _SETS.items():
        lines = list(map(json.loads, (folder / f"substitute-{source}-dev.jsonl").read_text().splitlines()))
        uses = parser.uses([Target(line["text"], line["start"], line["end"], line["pos"]) for line in lines])
        asked = Counter((use.lemma, use.pos) for use in uses)
        for use, line in zip(uses, lines, strict=True):
            gold = {lemma: votes / sum(line["gold"].values()) for lemma, votes in line["gold"].items()}
            share = weight / asked[use.lemma, use.pos] ** 0.5
            questions.append(Question(use, gold, source, share, crc32(use.lemma.encode()) % _FOLDS))
    return questions


def disguised(questions: Sequence[Question], step: int) -> Iterator[Question]:
    """The dev sets have no jargon, so some of their words are made to look like it: one in `step` in each way."""
    random = np.random.default_rng(0)
    lemmas = {pos: sorted({q.use.lemma for q in questions if q.use.pos == pos}) for pos in "nvar"}
    for number, question in enumerate(questions):
        use, question = question.use, replace(question, weight=question.weight * _DISGUISED_WEIGHT)
        if number % step == 0:
            yield replace(question, source="WordNet has another meaning", listed_as=str(random.choice(lemmas[use.pos])))
        elif number % step == 1:
            yield replace(question, source="WordNet lacks the word", listed_as=_NONSENSE)
        elif number % (2 * step) == 2:
            before, after = use.sides
            target = Target(before + _NONSENSE + after, len(before), len(before + _NONSENSE), use.pos)
            use = replace(use, target=target, lemma=_NONSENSE, sentence=(0, len(target.text)))
            gold = question.gold | {question.use.lemma: 0.3}
            yield replace(question, use=use, gold=gold, source="the corpus lacks it too")


def heads(substituter: Substituter, questions: Sequence[Question]) -> list[Head]:
    lemmas = [(question.use.lemma, question.use.pos) for question in questions]
    listed = [(question.listed_as or question.use.lemma, question.use.pos) for question in questions]
    real, shown = (profiles(substituter.parser.vectors, some) for some in (lemmas, listed))
    return [
        substituter.head(lemma, replace(other, term=own.term, vectors=own.vectors))
        for lemma, own, other in zip(lemmas, real, shown, strict=True)
    ]


def case(substituter: Substituter, question: Question, entries: list[int], evidence: dict[str, Array]) -> Case:
    credit = [question.gold.get(substituter.vocabulary.lemma(entry).lower(), 0.0) for entry in entries]
    return Case(np.array(list(evidence.values()), np.float32).T.copy(), np.array(credit), question.weight)


Lessons = Sequence[tuple[Substituter, Sequence[Question]]]


def chunks(lessons: Lessons) -> Lessons:
    return [(one, some[at : at + _CHUNK]) for one, some in lessons for at in range(0, len(some), _CHUNK)]


def fit_shortlist(name: str, lessons: Lessons) -> None:
    found = []
    for substituter, some in chunks(lessons):
        pools = Pools(substituter.vocabulary, substituter.meanings, heads(substituter, some))
        evidence = pools.evidence()
        for question, first, end in zip(some, pools.offsets, pools.offsets[1:], strict=False):
            own = {name: values[first:end] for name, values in evidence.items()}
            found.append(case(substituter, question, pools.entries[first:end].tolist(), own))
    fit(list(evidence), found, widths=(24,), epochs=3, any_right=0).save(name)


def judged(lessons: Lessons) -> tuple[list[str], list[Case]]:
    found = []
    for substituter, some in chunks(lessons):
        lists = substituter.shortlisted(heads(substituter, some))
        result = substituter.judge([question.use for question in some], lists)
        found += [case(substituter, q, result.lists[n].entries, result.of(n)) for n, q in enumerate(some)]
    return list(result.evidence), found


def reconsidered(
    substituter: Substituter, questions: Sequence[Question], predicted: Array, defaults: Sequence[Ranker]
) -> tuple[list[str], list[Case]]:
    """Each question gets its default scores from the ranker that was fitted without it."""
    language, uses = substituter.language(True), [question.use for question in questions]
    lists = substituter.shortlisted(heads(substituter, questions))
    result = substituter.judge(uses, lists, list(map(language.proposals, uses, predicted)))
    parts = [
        substituter.reconsider(result, n, question.use, language, predicted[n], defaults[question.fold])
        for n, question in enumerate(questions)
    ]
    return list(parts[0]), [case(substituter, q, result.lists[n].entries, parts[n]) for n, q in enumerate(questions)]


def fitted(names: Sequence[str], some: Sequence[Case]) -> Ranker:
    """The mean of a few rankers, which is one with their hidden layers side by side."""
    epochs = _SHOWN // len(some) + 1
    members = [fit(names, some, (32,), epochs, any_right=0.4, decay=0.7, seed=seed).layers for seed in range(_MEMBERS)]
    hidden, last = (list(zip(*layer, strict=True)) for layer in zip(*members, strict=True))
    layers = (np.hstack(hidden[0]), np.hstack(hidden[1])), (np.vstack(last[0]) / _MEMBERS, np.mean(last[1], axis=0))
    return Ranker(tuple(names), layers, np.zeros(3))


def fit_final(name: str, questions: Sequence[Question], names: Sequence[str], found: Sequence[Case]) -> list[Ranker]:
    """Saves the ranker, and returns one for each fold."""
    rankers = [
        fitted(names, [own for question, own in zip(questions, found, strict=True) if question.fold != fold])
        for fold in range(_FOLDS)
    ]
    scored = [(rankers[q.fold].scores(own.evidence), own.credit) for q, own in zip(questions, found, strict=True)]
    for source in dict.fromkeys(question.source for question in questions):
        own = [pair for question, pair in zip(questions, scored, strict=True) if question.source == source]
        credits = [np.append(credit[top(scores, 10)], 0) for scores, credit in own]
        p1, best, oot = np.mean([(credit[0] > 0, credit[0], credit.sum()) for credit in credits], axis=0)
        print(f"{name}, {source}: p1 {p1:.3f}, best {best:.3f}, oot {oot:.3f}", flush=True)
    calibrated(fitted(names, found), scored, depth=10).save(name)
    return rankers


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("general", "small", "eval"):
        options.add_argument(name, type=Path)
    arguments = options.parse_args()
    general, small = map(glossator.load, (arguments.general, arguments.small))
    parsers = Parser(general.corpus), Parser(small.corpus)
    questions = read(parsers[0], arguments.eval)
    halved = [replace(question, weight=question.weight * _DISGUISED_WEIGHT) for question in questions[::2]]
    in_small = [replace(q, source=f"small corpus, {q.source}") for q in (*halved, *disguised(questions, 5))]
    asked = [*questions, *disguised(questions, 16)], in_small
    for_lm = [q for n, q in enumerate(asked[0]) if q.source == "ls07" or n % 3 == 0]
    predicted = Language(True, parsers[0], None).predict([question.use for question in for_lm])
    for encoder in (general.encoder, None):
        lessons = [(Substituter(parser, encoder), some) for parser, some in zip(parsers, asked, strict=True)]
        variant = lessons[0][0].variant
        fit_shortlist(f"shortlist{variant}", lessons)
        defaults = fit_final(f"substitutes{variant}", [*asked[0], *asked[1]], *judged(lessons))
        fit_final(f"substitutes{variant}-lm", for_lm, *reconsidered(lessons[0][0], for_lm, predicted, defaults))


if __name__ == "__main__":
    main()
