"""Fits the substituter's rankers to the dev sets, and writes their weights into the package.

    python training/substitutes.py GENERAL_MODEL EVAL_FOLDER [--lm]

Figures are cross-validated by the target's lemma. Run senses.py first: its weights give evidence here.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
from fitting import Case, calibrated, fit

import glossator
from glossator.grammar.target import Target
from glossator.grammar.uses import Parser, Use
from glossator.ranking import Ranker
from glossator.substituting.candidates import Pools
from glossator.substituting.substituter import Substituter
from glossator.tables import Array, top

# The set with few, polysemous targets and careful answers is the smaller, and would be drowned.
_SETS = {"ls07": 2.0, "coinco": 1.0}
_UNKNOWN, _UNKNOWN_WEIGHT = 10, 0.5  # every tenth question is asked again with a word that nothing knows
_FOLDS, _CHUNK = 3, 256


@dataclass(frozen=True)
class Question:
    use: Use
    gold: dict[str, float]  # shares of the votes
    source: str
    weight: float
    fold: int


def read(parser: Parser, folder: Path) -> list[Question]:
    questions = []
    for source, weight in _SETS.items():
        lines = list(map(json.loads, (folder / f"substitute-{source}-dev.jsonl").read_text().splitlines()))
        uses = parser.uses([Target(line["text"], line["start"], line["end"], line["pos"]) for line in lines])
        for use, line in zip(uses, lines, strict=True):
            gold = {lemma: votes / sum(line["gold"].values()) for lemma, votes in line["gold"].items()}
            questions.append(Question(use, gold, source, weight, crc32(use.lemma.encode()) % _FOLDS))
    return questions


def unknown(question: Question) -> Question:
    use, word = question.use, "blicketwug"
    text, start, end = use.target.text, use.target.start, use.target.end
    target = Target(text[:start] + word + text[end:], start, start + len(word), use.pos)
    sentence = use.sentence[0], use.sentence[1] + len(target.text) - len(text)
    gold = question.gold | {use.lemma: 0.3}
    return Question(
        replace(use, target=target, lemma=word, sentence=sentence), gold, "unknown", _UNKNOWN_WEIGHT, question.fold
    )


def cases(
    substituter: Substituter,
    questions: Sequence[Question],
    entries: Sequence[Sequence[int]],
    evidence: dict[str, Array],
) -> list[Case]:
    matrices = np.split(np.array(list(evidence.values()), np.float32).T.copy(), np.cumsum(list(map(len, entries)))[:-1])
    lemma = substituter.vocabulary.lemma
    return [
        Case(matrix, np.array([question.gold.get(lemma(entry).lower(), 0.0) for entry in own]), question.weight)
        for question, own, matrix in zip(questions, entries, matrices, strict=True)
    ]


def chunks(questions: Sequence[Question]) -> list[Sequence[Question]]:
    return [questions[start : start + _CHUNK] for start in range(0, len(questions), _CHUNK)]


def fit_shortlist(substituter: Substituter, questions: Sequence[Question]) -> None:
    found = []
    for some in chunks(questions):
        heads = substituter.heads([(question.use.lemma, question.use.pos) for question in some])
        pools = Pools(substituter.vocabulary, substituter.meanings, heads)
        evidence = pools.evidence()
        found += cases(
            substituter, some, [own.tolist() for own in np.split(pools.entries, pools.offsets[1:-1])], evidence
        )
    print(f"candidates hold {np.mean([case.credit.sum() for case in found]):.3f} of the votes")
    fit(list(evidence), found, widths=(24,), epochs=3, any_right=0).save(f"shortlist{substituter.variant}")


def judged(substituter: Substituter, questions: Sequence[Question], language=None) -> tuple[list[str], list[Case]]:
    found = []
    for some in chunks(questions):
        result = substituter.judge([question.use for question in some], language)
        found += cases(substituter, some, [own.entries for own in result.lists], result.evidence)
    return list(result.evidence), found


def fitted(names: Sequence[str], some: Sequence[Case]) -> Ranker:
    return fit(names, some, widths=(64,), epochs=6, any_right=0.2, dropout=0.05)


def fit_final(name: str, questions: Sequence[Question], names: Sequence[str], found: Sequence[Case]) -> None:
    rankers = [
        fitted(names, [case for question, case in zip(questions, found, strict=True) if question.fold != fold])
        for fold in range(_FOLDS)
    ]
    scored = [(rankers[q.fold].scores(case.evidence), case.credit) for q, case in zip(questions, found, strict=True)]
    report(name, questions, scored)
    calibrated(fitted(names, found), scored, depth=10).save(name)


def report(name: str, questions: Sequence[Question], scored: Sequence[tuple[Array, Array]]) -> None:
    for source in dict.fromkeys(question.source for question in questions):
        own = [pair for question, pair in zip(questions, scored, strict=True) if question.source == source]
        credits = [np.append(credit[top(scores, 10)], 0) for scores, credit in own]
        p1, best, oot = np.mean([(credit[0] > 0, credit[0], credit.sum()) for credit in credits], axis=0)
        print(f"{name}, {source}: p1 {p1:.3f}, best {best:.3f}, oot {oot:.3f}", flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("model", type=Path)
    options.add_argument("eval", type=Path)
    arguments = options.parse_args()
    model = glossator.load(arguments.model)
    parser = Parser(model.corpus)
    questions = read(parser, arguments.eval)
    everything = questions + list(map(unknown, questions[::_UNKNOWN]))
    for encoder in (model.encoder, None):
        substituter = Substituter(parser, encoder)
        fit_shortlist(substituter, questions)
        fit_final(f"substitutes{substituter.variant}", everything, *judged(substituter, everything))


if __name__ == "__main__":
    main()
