"""Repeat the experiments of Gábor, Gyenes and Lőrincz (2005): Table 1, the variants in its text, and two figures."""

import argparse
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import glossator
from glossator import NetworkSettings
from glossator.base.errors import require
from glossator.cli.terminal import show, table
from glossator.papers.gabor import lead

COLUMNS = {
    "No constr, 1 tier": NetworkSettings("one-tier"),
    "No constr, 2 tiers": NetworkSettings("two-tier"),
    "PoS, 1 tier": NetworkSettings("one-tier", constraint="pos"),
    "PoS, 2 tiers": NetworkSettings("two-tier", constraint="pos"),
    "Candidate, 1 tier": NetworkSettings("one-tier", constraint="candidates"),
    "Candidate, 2 tiers": NetworkSettings("two-tier", constraint="candidates"),
    "Control": NetworkSettings("control"),
}
PUBLISHED = {
    "semcor": {
        1: (55, 58, 55, 58, 55, 58, 53),
        10: (60, 57, 61, 59, 55, 58, 56),
        100: (61, 60, 63, 58, 58, 56, 60),
        "direct": (None, None, None, None, 57, 55, None),
    },
    "extended": {
        1: (56, 59, 56, 59, 56, 59, 54),
        10: (62, 60, 59, 58, 56, 59, 56),
        100: (63, 61, 62, 58, 57, 56, 59),
        "direct": (None, None, None, None, 57, 57, None),
    },
}
VARIANTS = [
    ("One tier, nothing erased", NetworkSettings(), False, "68"),
    ("One tier, Q = W_S N_S", NetworkSettings(form="full"), True, "converges more slowly"),
    ("One tier, NGD in place of N", NetworkSettings(measure="ngd"), True, "almost as with N"),
    ("First-order NGD", NetworkSettings("ngd"), True, "30 (BNC), 40 (Google)"),
]


class Examination:
    def __init__(self, model: glossator.Model, path: Path) -> None:
        lines = [json.loads(line) for line in path.read_bytes().splitlines()]
        questions = [(line["term"], line["options"]) for line in lines]
        self.gold = [line["gold"] for line in lines]
        self.choices = cache(lambda settings, hide: model.choose_many(questions, hide=hide, method=settings))

    def correct(self, settings: NetworkSettings, hide: bool = True) -> int:
        return sum(choice.answer == gold for choice, gold in zip(self.choices(settings, hide), self.gold, strict=True))

    def precision(self, settings: NetworkSettings) -> np.ndarray:
        """Of the first answer, the first two and so on, as the margin falls."""
        answers = zip(self.choices(settings, True), self.gold, strict=True)
        claims = [(lead(choice.scores), choice.answer == gold) for choice, gold in answers if choice.answer]
        right = [is_right for _, is_right in sorted(claims, key=lambda claim: -claim[0])]
        return np.cumsum(right) / np.arange(1, len(right) + 1)


def print_tables(exam: Examination) -> None:
    for vocabulary, published in PUBLISHED.items():
        rows = []
        for steps, figures in published.items():
            solution = {"direct": True} if steps == "direct" else {"iterations": steps}
            cells = [
                f"{exam.correct(replace(settings, vocabulary=vocabulary, **solution))} ({figure})" if figure else "-"
                for settings, figure in zip(COLUMNS.values(), figures, strict=True)
            ]
            rows.append([str(steps), *cells])
        show(f"Table 1, {vocabulary} vocabulary: right answers of {len(exam.gold)} (published)")
        show(table(["Iterations", *(f">{name}" for name in COLUMNS)], rows), "")
    rows = [(name, str(exam.correct(settings, hide)), paper) for name, settings, hide, paper in VARIANTS]
    show(table(["Variant", ">Right answers", "Published"], rows), "")


def draw_convergence(axes, model: glossator.Model, word: str) -> None:
    result = model.convergence(word, method=NetworkSettings(vocabulary="semcor"))
    steps = range(1, len(result.others) + 1)
    for trace in result.traces:
        axes.plot(steps, trace.activities, label=f"{', '.join(trace.sense.words[:2])} ({trace.sense.pos})")
    axes.plot(steps, result.others, "k:", label=f"highest of the other {result.neurons - len(result.traces):,}")
    axes.set(title=result.reason or f"Figure 2B: reconstructing “{word}”", xlabel="iteration", ylabel="activity")
    axes.legend()


def draw_precision(axes, exam: Examination) -> None:
    for name in ("No constr, 1 tier", "No constr, 2 tiers", "Control"):
        precision = exam.precision(COLUMNS[name])
        axes.plot(range(1, len(precision) + 1), precision, label=name)
    axes.set(title="Declining to answer when unsure", xlabel="answers given", ylabel="precision", ylim=(0, 1.02))
    axes.legend()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model of a general corpus")
    parser.add_argument("sets", type=Path, help="the folder that holds choose-toefl-test.jsonl")
    parser.add_argument("-o", "--output", default="gabor.png", help="where to draw the figures (gabor.png)")
    parser.add_argument("--word", default="frog", help="the input of Figure 2B (frog)")
    arguments = parser.parse_args()
    figure = require("matplotlib.figure", "bench").Figure(figsize=(12, 4.5), layout="constrained")
    model = glossator.load(arguments.model, encoder=False)
    exam = Examination(model, arguments.sets / "choose-toefl-test.jsonl")
    print_tables(exam)
    left, right = figure.subplots(1, 2)
    draw_convergence(left, model, arguments.word)
    draw_precision(right, exam)
    figure.savefig(arguments.output)
    show(f"The figures are in {arguments.output}")


if __name__ == "__main__":
    main()
