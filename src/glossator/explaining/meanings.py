"""Finds out whether a term's uses fall into two meanings.

Any term's uses can be parted by topic. They are taken for two meanings only if the words right beside the term differ
between the parts far more than between random halves, and the parts then have unrelated neighbours.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.space import unit
from glossator.corpus.view import Corpus
from glossator.explaining.results import Explanation, Meaning
from glossator.explaining.subjects import Subject, narrowed_to, use_vectors

_FEWEST_USES, _LEAST_SHARE = 20, 0.12  # in each part
_TOPIC_DIMENSIONS = 48
# Cosines between the parts, at most. The last two are relative: to random halves, and to the neighbours' own nearness.
_TOPICS, _GRAMMAR, _GRAMMAR_TO_CHANCE, _NEIGHBOURS = 0.42, 0.5, 0.56, 0.7
_SENSES = 3


def split(corpus: Corpus, subject: Subject) -> list[Subject]:
    """The two parts, the larger first, if they may be two meanings."""
    is_name = subject.word < 0 and subject.term.text.istitle()  # its parts would be its bearers, and no meanings
    if is_name or subject.given or subject.is_told or len(subject.forms) < 2 * _FEWEST_USES:
        return []
    topics = use_vectors(corpus, subject.forms, _TOPIC_DIMENSIONS)
    first = _two_means(topics)
    least = max(_FEWEST_USES, _LEAST_SHARE * len(first))
    if not least <= first.sum() <= len(first) - least or unit(first @ topics) @ unit(~first @ topics) > _TOPICS:
        return []
    windows, positional = corpus.windows(subject.forms), corpus.spaces[0]

    def likeness(part: Array) -> float:
        return float(positional.embed(windows[part]) @ positional.embed(windows[~part]))

    grammar = likeness(first)
    if grammar > _GRAMMAR or grammar > _GRAMMAR_TO_CHANCE * likeness(np.arange(len(first)) % 2 > 0):
        return []
    parts = sorted((first, ~first), key=np.sum, reverse=True)
    return [narrowed_to(corpus, subject, np.flatnonzero(part)) for part in parts]


def added(whole: Explanation, parts: Sequence[Explanation], centroids: Sequence[Array]) -> Explanation:
    """The explanation of the whole term, with those of its parts if their neighbours are close and yet unrelated."""
    if not parts or not all(part.senses and part.neighbours for part in parts):
        return whole
    if centroids[0] @ centroids[1] > _NEIGHBOURS * min(part.neighbours[-1].similarity for part in parts):
        return whole
    if parts[0].senses[0].key == parts[1].senses[0].key:  # the term's spelling drowns the rest, in the smaller part
        parts = [parts[0], replace(parts[1], senses=parts[1].senses[1:])]
    if not parts[1].senses:
        return whole
    found = (
        Meaning(round(part.uses / whole.uses, 2), part.senses[:_SENSES], part.neighbours, part.examples)
        for part in parts
    )
    return replace(whole, meanings=tuple(found))


def _two_means(vectors: Array) -> Array:
    """Starts from the principal axis, so that no chance comes in."""
    centred = vectors - vectors.mean(axis=0)
    spread = centred.T @ centred
    for _ in range(4):
        spread = spread @ spread / (spread.trace() ** 2 + 1e-20)
    first: Array = centred @ spread[spread.diagonal().argmax()] > 0
    for _ in range(3):
        first = vectors @ (unit(first @ vectors) - unit(~first @ vectors)) > 0
    return first
