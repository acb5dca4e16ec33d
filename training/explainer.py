"""Regenerates the weights of the default explainer, and prints figures on data that they have not seen.

    python training/explainer.py MODELS EVAL

MODELS has a model for `general`, `small` and each field in `jargon/`; EVAL has the dev sets. See README.md.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import explain_cases as cases
import numpy as np
from explain_cases import Batch
from fitting import Case, calibrated, fit

import glossator
from glossator.base.tables import Array, top
from glossator.explaining.explainer import Explainer
from glossator.explaining.gathering import Gatherer, consensus, judge_listed
from glossator.pretrained.masked import MaskedModel
from glossator.ranking import Ranker

JARGON = Path(__file__).with_name("jargon")
HIDDEN = {"general": 11_000, "small": 4000, "biomed": 1000}
HIDDEN_IN_A_FIELD = 150
NEVER_HIDDEN = ("listed_sense", "known", "given", "term.given", "term.absent")
DEV_FIELDS = ("linux", "postgres", "biomed")


def hidden_batches(models: Path, evaluation: Path) -> tuple[list[Batch], list[Batch]]:
    """Questions to learn from, and the dev sets, whose words the first lot leave out."""
    names = list(dict.fromkeys([*HIDDEN, *sorted(path.stem for path in JARGON.glob("*.jsonl"))]))
    opened = {name: glossator.load(models / name, encoder=False) for name in names}
    dev = {n: list(cases.labelled(opened[n], evaluation / f"explain-hidden-{n}-dev.jsonl")) for n in names[:2]}
    avoid = {item.subject.text for items in dev.values() for item in items}
    training, held_out = [], []
    for name, model in opened.items():
        gatherer, count = Gatherer(model.corpus), HIDDEN.get(name, HIDDEN_IN_A_FIELD)
        items = list(cases.hidden(model, gatherer, count, avoid))
        items += list(cases.glimpsed(model, items[: count // 12], False))
        training += cases.batches(name, gatherer, items, {})
        held_out += cases.batches(name, gatherer, dev.get(name, []), {})
    return training, held_out


def questions(batches: Sequence[Batch]) -> Iterator[tuple[Batch, int, slice]]:
    for batch in batches:
        for number in range(len(batch.kinds)):
            yield batch, number, slice(*batch.pool.offsets[number : number + 2])


def scores_of(ranker: Ranker, batch: Batch) -> Array:
    return ranker.scores(batch.evidence.take([batch.names.index(name) for name in ranker.names], 1).astype(np.float32))


def extend(batches: Sequence[Batch], name: str, ranker: Ranker) -> None:
    """Add what a ranker makes of the evidence to the evidence."""
    for batch in batches:
        columns = consensus(batch.pool, name, scores_of(ranker, batch))
        batch.evidence = np.hstack([batch.evidence, np.array(list(columns.values()), np.float16).T])
        batch.names = batch.names + list(columns)


def contested(batch: Batch, rows: slice, by: str, best: int) -> Array:
    """The candidates worth learning from: the likeliest, the right ones and a few of the rest."""
    kept = batch.right[rows].copy()
    kept[top(batch.evidence[rows, batch.names.index(by)].astype(np.float32), best)] = kept[::16] = True
    return rows.start + np.flatnonzero(kept)


def fit_kin(batches: Sequence[Batch]) -> Ranker:
    """Which candidates are right or lie just below a right one: the voters that deserve to be heard."""
    found = []
    for batch in batches:
        kin = np.maximum(batch.right, 0.5 * batch.pool.best_parent(batch.right * 1.0))
        found += [Case(batch.evidence[rows], kin[rows]) for _, _, rows in questions([batch]) if kin[rows].any()]
    return fit(batches[0].names, found, (64, 24), epochs=3, any_right=0)


def fit_corpus(batches: Sequence[Batch]) -> Ranker:
    chosen = ((batch, contested(batch, rows, "kin.score", 70)) for batch, _, rows in questions(batches))
    found = [Case(batch.evidence[rows], batch.right[rows]) for batch, rows in chosen]
    return fit(batches[0].names, found, (128, 48), epochs=8, any_right=0.5, dropout=0.05)


def scored(
    ranker: Ranker, batches: Sequence[Batch], group: Callable[[Batch, int], str]
) -> dict[str, list[tuple[Array, Array]]]:
    """The (scores, right) of each question, in groups."""
    groups = defaultdict(list)
    for batch in batches:
        scores = scores_of(ranker, batch)
        judge_listed(batch.pool, batch.evidence[:, batch.names.index("listed_sense")] > 0, scores)
        for _, number, rows in questions([batch]):
            groups[group(batch, number)].append((scores[rows], batch.right[rows]))
    return groups


def report(title: str, ranker: Ranker, answers: Sequence[tuple[Array, Array]]) -> None:
    ranks = np.array([1 + np.argmax(np.append(right[top(scores, 10)], True)) for scores, right in answers])
    claims = np.array([ranker.confidences(scores, np.array([0, len(scores)])).max(initial=0) for scores, _ in answers])
    print(
        f"{title:32} n={len(ranks):<5} hit1={np.mean(ranks == 1):.3f} hit5={np.mean(ranks <= 5):.3f}",
        f"mrr={np.mean((ranks <= 10) / ranks):.3f} in_pool={np.mean([right.any() for _, right in answers]):.2f}",
        f"confidence={claims.mean():.3f} surest_quarter={np.mean(ranks[top(claims, len(ranks) // 4 or 1)] == 1):.2f}",
        flush=True,
    )


def jargon_batches(models: Path, evaluation: Path, lm: MaskedModel) -> Iterator[Batch]:
    """Labelled jargon, also from few uses and renamed in a sentence or two.

    Everyday words keep the ranker from taking every text for a manual. The slow language model sees only some.
    """
    for path in sorted(JARGON.glob("*.jsonl")):
        model = glossator.load(models / path.stem)
        explainer = Explainer(model.corpus, model.senses, model.disambiguate_many)
        gatherer, advisers = explainer.gatherer, explainer.advisers(model.encoder, lm)
        items = list(cases.labelled(model, path))
        more = [*cases.glimpsed(model, items[::10], False), *cases.glimpsed(model, items[5::10], True)]
        if path.stem == "general":
            everyday, up = list(cases.known(model, gatherer, 1100, set())), gatherer.inventory.up
            wider = [replace(one, gold=one.gold.union(up.take(np.array([*one.gold]))[1].tolist())) for one in everyday]
            others = list(cases.hidden(model, gatherer, 400, set(), least=200))
            more += [*everyday[:150], *cases.glimpsed(model, wider[150:] + others, True)]
        if (dev := evaluation / f"explain-jargon-{path.stem}-dev.jsonl").exists():
            items += [replace(one, kind="dev") for one in cases.labelled(model, dev)]
        yield from cases.batches(path.stem, gatherer, items + more[::4], advisers)
        del more[::4], advisers["lm"]
        yield from cases.batches(path.stem, gatherer, more, advisers)


def fit_jargon(batches: Sequence[Batch], seeds: int) -> Ranker:
    found = [
        Case(batch.evidence[rows], batch.right[rows], 2 if batch.kinds[number] == "dev" else 1)
        for batch, number, rows in questions(batches)
    ]
    options = {"widths": (96,), "epochs": 7, "any_right": 0.5, "dropout": 0.2, "decay": 0.3, "batch": 16}
    return averaged([fit(batches[0].names, found, seed=seed, **options) for seed in range(seeds)])


def averaged(rankers: Sequence[Ranker]) -> Ranker:
    """One ranker whose score is the mean of several with one hidden layer."""
    (firsts, first_biases), (lasts, last_biases) = (
        zip(*layers, strict=True) for layers in zip(*(r.layers for r in rankers), strict=True)
    )
    layers = (
        (np.hstack(firsts), np.hstack(first_biases)),
        (np.vstack(lasts) / len(rankers), np.mean(last_biases, axis=0)),
    )
    return replace(rankers[0], layers=layers)


def train_hidden(models: Path, evaluation: Path) -> None:
    training, dev = hidden_batches(models, evaluation)
    # These two rankers judge every term as if WordNet lacked it, so they get no evidence of which they saw none.
    for batch in training:
        seen = [number for number, name in enumerate(batch.names) if not name.startswith(NEVER_HIDDEN)]
        batch.evidence, batch.names = batch.evidence.take(seen, 1), [batch.names[number] for number in seen]
    kin = fit_kin(training)
    extend(training + dev, "kin", kin)
    ranker = fit_corpus(training)
    answers = scored(ranker, dev, lambda batch, _: batch.field)
    ranker = calibrated(ranker, [answer for own in answers.values() for answer in own])
    for name, own in answers.items():
        report(f"hidden words, {name}", ranker, own)
    kin.save("explain-kin")
    ranker.save("explain-corpus")


def train_jargon(batches: Sequence[Batch]) -> None:
    """Each field is scored by weights that have seen none of its labels; those scores also calibrate the rest."""
    others = sorted({batch.field for batch in batches} - set(DEV_FIELDS))
    answers = defaultdict(list)
    for number, field in enumerate(DEV_FIELDS):
        held = {field, *others[number :: len(DEV_FIELDS)]}
        trial = fit_jargon([batch for batch in batches if batch.field not in held], 1)
        unseen = scored(trial, [batch for batch in batches if batch.field in held], lambda batch, n: batch.kinds[n])
        answers[f"dev, {field}"] = unseen["dev"]
        for kind, own in unseen.items():
            answers[kind] += own
    # The dev sets' idea of a right answer is the one to be honest about.
    chosen = [answer for kind, own in answers.items() for answer in own * (4 if kind == "dev" else 1)]
    ranker, name = calibrated(fit_jargon(batches, 3), chosen), "-".join(["explain-jargon", *batches[0].advisers])
    print(name)
    for kind in sorted(answers):
        report(f"  {kind}", ranker, answers[kind])
    ranker.save(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", type=Path)
    parser.add_argument("evaluation", type=Path)
    arguments = parser.parse_args()
    train_hidden(arguments.models, arguments.evaluation)
    batches = list(jargon_batches(arguments.models, arguments.evaluation, MaskedModel(rough=True)))
    for name in ("kin", "corpus"):
        extend(batches, name, Ranker.named(f"explain-{name}"))
    for advisers in sorted({batch.advisers for batch in batches}):
        train_jargon([batch for batch in batches if batch.advisers == advisers])


if __name__ == "__main__":
    main()
