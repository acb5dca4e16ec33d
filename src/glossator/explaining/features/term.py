"""What sort of term the subject is. These are the same for all its candidates, and tell which evidence to trust."""

import re
from collections.abc import Iterator

import numpy as np

from glossator.corpus.view import Corpus
from glossator.explaining.evidence import CORPUS, Gathered
from glossator.explaining.subjects import Subject
from glossator.ranking import Columns

_NEGATIVE = re.compile("un|non|in[^t]|im[mpb]|irr|ill|dis|anti|de")
_ENDINGS = {
    "ing": ("ing",),
    "agent": ("er", "or", "ist", "man", "ian"),
    "abstract": ("ion", "ment", "ness", "ity", "ism", "nce", "ncy", "sis"),
}


@CORPUS.group
def term(gathered: Gathered) -> Columns:
    rows = [dict(_described(gathered.batch.corpus, subject)) for subject in gathered.batch.subjects]
    for name in rows[0]:
        yield name, np.array([row[name] for row in rows], np.float32)[gathered.pool.owners]


def _described(corpus: Corpus, subject: Subject) -> Iterator[tuple[str, float]]:
    text = subject.term.text if subject.term.count else subject.text
    lower = text.lower()
    yield "acronym", sum(map(str.isupper, text)) > 1
    yield "capital", text.istitle()
    yield "phrase", " " in text
    yield "letters", min(len(text), 16) / 16
    yield "negative", bool(_NEGATIVE.match(lower))
    for name, endings in _ENDINGS.items():
        yield f"ends_{name}", lower.endswith(endings)
    for ending in ("ed", "ing"):
        form = corpus.forms.find(lower.removesuffix("e") + ending)
        count = corpus.form_counts[form] if form >= 0 else 0
        yield f"takes_{ending}", min(count / (subject.term.count + 1), 1) ** 0.5
    yield "expanded", bool(subject.expansion)
    yield "defined", subject.chance_defined(0)
    yield "uses", np.log1p(subject.uses)
    yield "corpus_size", np.log10(len(corpus.stream)).clip(5, 8)
