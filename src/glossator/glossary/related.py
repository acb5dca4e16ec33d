"""Links each entry to the entries that a reader may want next."""

from dataclasses import replace

import numpy as np

from glossator.base.tables import top
from glossator.corpus.browse import vectors_of
from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.glossary.results import Glossary

_MOST, _LEAST_SIMILARITY = 4, 0.2


def with_related(corpus: Corpus, glossary: Glossary) -> Glossary:
    entries = glossary.entries
    positional, topical = vectors_of(corpus, [find(corpus, entry.term) for entry in entries])
    offered = np.array([entry.verdict != "reject" for entry in entries])
    linked = []
    for place, entry in enumerate(entries):
        scores = offered * (0.3 * (positional @ positional[place]) + 0.7 * (topical @ topical[place]))
        scores[place] = 0
        near = (entries[other].term for other in top(scores, _MOST) if scores[other] >= _LEAST_SIMILARITY)
        linked.append(replace(entry, related=tuple(near)))
    return replace(glossary, entries=tuple(linked))
