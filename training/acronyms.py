"""Fits the ranker of long forms, on the abstracts of Sohn et al. (2008) and on the labels in long_forms/."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import glossator
from glossator.corpus.view import Corpus
from glossator.mining.acronyms.candidates import Stretch, Stretches
from glossator.mining.acronyms.features import FEATURES
from glossator.mining.acronyms.statements import LEAST_CONFIDENCE, all_sites
from glossator.ranking import Features, Ranker
from training import fitting
from training.data import PACKAGE, Data

LABELS = Path(__file__).with_name("long_forms") / "labels.tsv"
ABSTRACTS = "acronyms-ab3p-dev"
RECIPE = fitting.Recipe(widths=(16,), epochs=14, listwise=0.5, pointwise=1.0, decay=0.3, rate=1e-2, members=4)
FOLDS = 5

Judge = Callable[[Sequence[Stretch]], list[bool] | None]
"""Says which of a site's candidates are right, or None if the site has no label."""


class Labelled(NamedTuple):
    names: list[str]
    cases: list[fitting.Case]
    shorts: list[str]


def fit(data: Data) -> None:
    sets = labelled_sets(data)
    names = sets[ABSTRACTS].names
    cases = [case for one in sets.values() for case in one.cases]
    sources = np.array([name for name, one in sets.items() for _ in one.cases])
    folds = np.array([fold_of(short) for one in sets.values() for short in one.shorts])
    recipe = fitting.Recipe(widths=(4,), epochs=1) if data.smoke else RECIPE
    scores = [np.empty(0)] * len(cases)
    for fold in range(FOLDS):
        ranker = fitting.fit(names, [cases[number] for number in np.flatnonzero(folds != fold)], recipe)
        for number in np.flatnonzero(folds == fold):
            scores[number] = ranker.scores(fitting.columns_of(names, cases[number].rows))
    scored = [(own, case.credit) for own, case in zip(scores, cases, strict=True)]
    ranker = fitting.calibrated(fitting.fit(names, cases, recipe), scored, depth=1)
    ranker.save("acronyms")
    for title, chosen in (("abstracts", sources == ABSTRACTS), ("other texts", sources != ABSTRACTS)):
        _report(title, ranker, [scored[number] for number in np.flatnonzero(chosen)])


def fold_of(short: str) -> int:
    """All places of one short form are left out together."""
    return sum(short.rstrip("s").lower().encode()) % FOLDS


def labelled_sets(data: Data) -> dict[str, Labelled]:
    depends = [PACKAGE / "mining" / "acronyms", PACKAGE / "text", LABELS, Path(__file__)]
    return data.cached("acronyms", lambda: {ABSTRACTS: _abstracts(data)} | _others(data), depends)


def _abstracts(data: Data) -> Labelled:
    items = data.items(ABSTRACTS)
    right = {(short, _folded(long)) for item in items for short, long in item["gold"]}

    def judge(site: Sequence[Stretch]) -> list[bool] | None:
        credit = [(one.short, _folded(one.long)) in right for one in site]
        # The set lists only what brackets spell out.
        return credit if any(credit) or site[0].site.layout.name in ("bracketed", "glossed") else None

    with TemporaryDirectory() as folder:
        texts = glossator.Texts([item["text"] for item in items])
        return _labelled(glossator.build(texts, Path(folder, "model"), encoder=False).corpus, judge)


def _others(data: Data) -> dict[str, Labelled]:
    labels: defaultdict[str, dict[tuple[str, str], bool]] = defaultdict(dict)
    for line in [] if data.smoke else LABELS.read_text(encoding="utf-8").splitlines():
        name, label, short, long = line.split("\t")
        labels[name][short, _folded(long)] = label == "1"
    return {name: _labelled(data.model(name, encoder=False).corpus, _judge_by(own)) for name, own in labels.items()}


def _judge_by(labels: dict[tuple[str, str], bool]) -> Judge:
    unused = dict(labels)

    def judge(site: Sequence[Stretch]) -> list[bool] | None:
        # Each label serves once, or the commonest acronyms would outweigh the rest.
        found = [unused.pop((one.short, _folded(one.long)), None) for one in site]
        return None if set(found) == {None} else list(map(bool, found))

    return judge


def _labelled(corpus: Corpus, judge: Judge) -> Labelled:
    batch = Stretches(corpus, list(all_sites(corpus)))
    features = FEATURES(batch)
    rows, found = fitting.rows_of(features), Labelled(list(features), [], [])
    for site in batch.slices():
        if (credit := judge(batch.items[site])) is not None:
            found.cases.append(fitting.Case(rows[site].copy(), np.array(credit, np.float32)))
            found.shorts.append(batch.items[site.start].short)
    return found


def _folded(long: str) -> str:
    return re.sub(r"\W", "", long.lower())


def _report(title: str, ranker: Ranker, scored: Sequence[tuple[np.ndarray, np.ndarray]]) -> None:
    given = right = present = 0
    for scores, credit in scored:
        is_given = ranker.confidences(scores, np.array([0, len(scores)])).max() >= LEAST_CONFIDENCE
        given += is_given
        right += is_given and credit[scores.argmax()] > 0
        present += credit.any()
    precision, recall = right / max(given, 1), right / max(present, 1)
    print(f"acronyms, {title}: {len(scored)} places, precision {precision:.3f}, recall of candidates {recall:.3f}")


def probe(model: glossator.Model) -> dict[str, Features]:
    return {"acronyms": FEATURES(Stretches(model.corpus, list(all_sites(model.corpus))))}


def sample(root: Path) -> None:
    longs = ["safe working load", "keel bolt", "mast step", "low water mark", "dry dock", "rudder post", "bilge pump"]
    with (root / "sets" / f"{ABSTRACTS}.jsonl").open("w", encoding="utf-8") as file:
        for long in longs:
            short = "".join(word[0] for word in long.split()).upper()
            item = {"text": f"Check the {long} ({short}) and the sails (see below).", "gold": [[short, long]]}
            print(json.dumps(item), file=file)
