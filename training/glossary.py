"""Fit the weights that tell a glossary's terms from other candidates, on the labels in training/glossary.

MODELS holds a model for each labelled field, built from the corpora that corpora.py lays out.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import glossator
from glossator.base.tables import Array
from glossator.english.general import English
from glossator.english.spelling import key_of
from glossator.glossary.candidates import Candidates
from glossator.glossary.drafting import POOL
from glossator.glossary.evidence import evidence
from glossator.ranking import Ranker

LABELS = Path(__file__).with_name("glossary")
WIDTH, MEMBERS, DECAY = 8, 5, 14.0

Labelled = tuple[dict[str, Array], Array]


def labelled(models: Path, field: str) -> Labelled:
    """The evidence for a field's labelled candidates, and their labels."""
    rows = (line.split("\t") for line in (LABELS / f"{field}.tsv").read_text(encoding="utf-8").splitlines())
    jargon = map(json.loads, (LABELS.with_name("jargon") / f"{field}.jsonl").read_text(encoding="utf-8").splitlines())
    labels = {key_of(row["term"]): 1 for row in jargon if row["kind"] != "known"}
    labels |= {key_of(term): int(label) for label, term in rows}
    corpus = glossator.load(models / field, encoder=False).corpus
    english = English.of(corpus.wordnet)
    candidates = [one for one in Candidates(corpus, english).best(POOL) if one.key in labels]
    return evidence(corpus, english, candidates), np.array([labels[one.key] for one in candidates])


def fit(fields: Sequence[Labelled]) -> Ranker:
    """Several small perceptrons with a logistic loss, averaged by standing them side by side in one."""
    names = tuple(fields[0][0])
    x = np.concatenate([np.array([columns[name] for name in names]).T for columns, _ in fields])
    y = np.concatenate([labels for _, labels in fields])
    mean, scale = x.mean(axis=0), np.maximum(x.std(axis=0), 0.15)
    members = [_perceptron((x - mean) / scale, y, seed) for seed in range(MEMBERS)]
    inner, biases, outer, bias = (np.concatenate(part, axis=-1) for part in zip(*members, strict=True))
    first = inner / scale[:, None], biases - (mean / scale) @ inner
    layers = first, (outer[:, None] / MEMBERS, bias.mean(keepdims=True))
    return Ranker(names, tuple((w.astype(np.float32), b.astype(np.float32)) for w, b in layers), np.array([1.0, 0, 0]))


def _perceptron(x: Array, y: Array, seed: int) -> list[Array]:
    def parts(vector: Array) -> list[Array]:
        inner, *rest = np.split(vector, np.cumsum([x.shape[1] * WIDTH, WIDTH, WIDTH]))
        return [inner.reshape(-1, WIDTH), *rest]

    def loss(vector: Array) -> tuple[float, Array]:
        inner, biases, outer, bias = parts(vector)
        hidden = np.maximum(x @ inner + biases, 0)
        odds = hidden @ outer + bias
        errors = expit(odds) - y
        back = errors[:, None] * outer * (hidden > 0)
        slopes = np.concatenate([(x.T @ back).ravel(), back.sum(axis=0), errors @ hidden, [errors.sum()]])
        return (np.logaddexp(0, odds) - y * odds).sum() + DECAY * vector @ vector, slopes + 2 * DECAY * vector

    start = np.random.default_rng(seed).normal(0, 0.1, (x.shape[1] + 2) * WIDTH + 1)
    return parts(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, metavar="MODELS")
    parser.add_argument("--check", action="store_true", help="report the accuracy on each field, fitted on the others")
    args = parser.parse_args()
    fields = {path.stem: labelled(args.models, path.stem) for path in sorted(LABELS.glob("*.tsv"))}
    for field, (columns, labels) in fields.items() if args.check else ():
        scores = fit([other for name, other in fields.items() if name != field]).scores(columns)
        print(f"{field}: {np.mean((scores > 0) == labels):.3f} of {len(labels)}")
    fit(list(fields.values())).save("glossary")


if __name__ == "__main__":
    main()
