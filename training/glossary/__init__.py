"""The step that fits the definition finder and the term finder. See README.md."""

import json
import shutil
from pathlib import Path

import numpy as np

from glossator import Model
from glossator.glossary.terms import shortlist
from glossator.glossary.terms.finder import TermFinder
from glossator.mining.defining.cue_scores import BITS
from glossator.mining.defining.finder import DefinitionFinder
from glossator.ranking import Features
from training.data import Data
from training.fingerprints import SAMPLE
from training.glossary import passages, tables, terms
from training.glossary.folds import cross_fit
from training.glossary.marking import marked_excerpt
from training.glossary.report import report
from training.glossary.texts import FOLDS, texts_in

_SAMPLE_TERMS = {
    "slipway": "a ramp for moving boats into the water",
    "cradle": "a frame that holds a hull",
    "safe working load": "the weight that may be lifted without risk",
    "oakum": "tarred hemp fibre",
    "adze": "an axe for shaping timber",
    "reefing hook": "a tool for raking out a seam",
    "steam box": "a chest in which planks are heated",
    "dead water": "water that cannot reach the pump",
    "berth": "the place at a quay that is assigned to a vessel",
    "lay-up": "storage of a vessel ashore",
    "FRP": "fibre-reinforced plastic",
    "paint": "a coating for the hull",
}


def fit(data: Data) -> None:
    texts = texts_in(data)
    authored = texts + [marked_excerpt(text) for text in texts if text.group != "law"]
    labelled = terms.labelled_texts(data, texts)
    with_passages = authored + [text for text in labelled if passages.has_labels(text)]
    cross_fit(authored, tables.cue_lessons, tables.fit_cues)
    cross_fit(with_passages, passages.word_lesson, tables.fit_words)
    cross_fit(with_passages, passages.passage_lesson, passages.fit_passages)
    cross_fit(with_passages, passages.scored_labels, passages.calibrate)
    cross_fit(authored, terms.shortlist_lesson, terms.fit_shortlist)
    cross_fit(authored + labelled, terms.term_lesson, terms.fit_terms)
    report(texts)


def probe(model: Model) -> dict[str, Features]:
    finder = TermFinder(DefinitionFinder(model.corpus))
    runs = finder.run_batch()
    chosen = np.flatnonzero(np.isin(runs.numbers, list(map(finder.runs.find, _SAMPLE_TERMS))))
    batch, features = finder.shortlisted(runs, lambda _: chosen)
    uses = batch.runs.uses
    return {
        "definition-cues": _places(finder.reader.cues.rows(uses.starts, uses.ends)),
        "definition-words": _places(batch.passages.word_rows()),
        "definitions": batch.passages.features,
        "terms-shortlist": shortlist.FEATURES(runs),
        "terms": features,
    }


def sample(root: Path) -> None:
    lines = [json.dumps({"term": term, "variants": [], "definition": text}) for term, text in _SAMPLE_TERMS.items()]
    for fold in range(FOLDS):
        folder = root / "glossaries" / f"sample{fold}"
        shutil.copytree(SAMPLE, folder / "text")
        (folder / "gold.jsonl").write_text("\n".join(lines), encoding="utf-8")
        (folder / "SOURCE").write_text("group: law\n" if fold else "group: textbook\n", encoding="utf-8")


def _places(rows: np.ndarray) -> Features:
    """A table's features are places in it."""
    return {f"template {number}": row / (1 << BITS) for number, row in enumerate(rows)}
