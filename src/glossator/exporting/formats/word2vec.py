"""Vectors in the text and binary formats of word2vec."""

from collections.abc import Iterator

import numpy as np

from glossator.base.progress import track
from glossator.base.tables import top
from glossator.corpus.kinds import Kind
from glossator.corpus.space import unit
from glossator.corpus.view import Corpus
from glossator.exporting.formats.draft import Draft
from glossator.text.clean import one_line

_BLOCK = 1024
_STEPS = 10_000


def dimensions(corpus: Corpus) -> int:
    return sum(space.steps.shape[1] for space in corpus.spaces)


def draft(corpus: Corpus, most: int | None, binary: bool) -> Draft:
    """Commonest first. The two spaces stand side by side, so that a cosine is the similarity that `similar` gives."""
    result, names, terms = Draft("vectors"), corpus.names.tolist(), corpus.row_terms
    rows: dict[str, int] = {}
    for row in top(corpus.counts[terms], len(terms)).tolist():
        if len(rows) == most:
            break
        name = one_line(names[terms[row]])
        if name and not corpus.kinds[terms[row]] & Kind.MARK and rows.setdefault(name.replace(" ", "_"), row) != row:
            result.omitted["left out because a commoner term has the same key"].append(name)
    result.count, result.pieces = len(rows), _pieces(corpus, rows, binary)
    return result


def _pieces(corpus: Corpus, rows: dict[str, int], binary: bool) -> Iterator[bytes]:
    yield f"{len(rows)} {dimensions(corpus)}\n".encode()
    # With their signs, all numbers are as wide, and a whole row is one look-up.
    numerals = np.array([f" {step / _STEPS:+.4f}" for step in range(-_STEPS, _STEPS + 1)], "S8")
    keys, numbers = list(rows), np.array(list(rows.values()))
    starts = range(0, len(keys), _BLOCK)
    for start in track(starts, "Writing vectors", len(starts)):
        block = slice(start, start + _BLOCK)
        vectors = unit(np.hstack([space.vectors(numbers[block]) for space in corpus.spaces]))
        cells = vectors.astype("<f4") if binary else numerals[np.rint(vectors * _STEPS).astype(int) + _STEPS]
        for key, row in zip(keys[block], cells, strict=True):
            yield key.encode() + b" " * binary + row.tobytes() + b"\n"
