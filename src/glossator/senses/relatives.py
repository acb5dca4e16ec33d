"""The words that WordNet ties to each of many synsets."""

from dataclasses import dataclass

import numpy as np

from glossator.base.tables import Array, spans
from glossator.wordnet import WordNet

# Each kind of tie is one or more paths through WordNet's relations.
_PATHS: dict[str, list[tuple[str, ...]]] = {
    "synonym": [()],
    "hypernym": [("hypernym",)],
    "hyponym": [("hyponym",)],
    "similar": [("similar",), ("also",)],
    "sibling": [("hypernym", "hyponym"), ("similar", "similar")],
    "cousin": [("hypernym", "hypernym"), ("similar", "also"), ("pertainym", "similar", "pertainym")],
    "twin": [("derivation", "derivation"), ("pertainym", "pertainym")],
    "associate": [("derivation",), ("pertainym",), ("topic",), ("meronym",), ("holonym",), ("attribute",)],
}
KINDS = (*_PATHS, "gloss", "example")
_FAN = 16  # synsets followed at each step


@dataclass(frozen=True)
class Ties:
    """Ordered by owner, which is a place in the list of synsets."""

    owners: Array
    kinds: Array  # places in KINDS
    words: Array
    strengths: Array  # how usual it is for the word to have the tied sense; in a gloss, how early it comes


def follow(wordnet: WordNet, synsets: Array, path: tuple[str, ...], fan: int | None = None) -> tuple[Array, Array]:
    """The senses at the end of a path of relations, as (index into `synsets`, sense)."""
    owners, reached = np.arange(len(synsets)), synsets
    for relation in path:
        sources, reached = wordnet.related(relation).take(reached, fan)
        owners = owners[sources]
    other = (reached != synsets[owners]) | (not path)
    sources, senses = wordnet.synset_senses.take(reached[other])
    return owners[other][sources], senses


def ties(wordnet: WordNet, synsets: Array) -> Ties:
    parts = []
    for kind, paths in enumerate(_PATHS.values()):
        for path in paths:
            owners, senses = follow(wordnet, synsets, path, _FAN)
            parts.append((owners, kind, wordnet.sense_word[senses], wordnet.sense_prior[senses]))
    for name, table in (("gloss", wordnet.gloss_words), ("example", wordnet.example_words)):
        starts = table.offsets[synsets]
        owners, places = spans(starts, table.offsets[synsets + 1] - starts)
        parts.append((owners, KINDS.index(name), table.values[places], 2 / (2 + places - starts[owners])))
    columns = [np.concatenate(column) for column in zip(*(np.broadcast_arrays(*part) for part in parts), strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return Ties(*(column[order] for column in columns))
