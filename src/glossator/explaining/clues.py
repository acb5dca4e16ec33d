"""A clue is a WordNet word that points to a term's meaning. Each kind of evidence finds some; then they vote."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from glossator.base.tables import Array
from glossator.ranking.candidates import best_each

_GROUPS = 2048


class Source(IntEnum):
    NEIGHBOUR = 0  # in both spaces together
    POSITIONAL = 1
    TOPICAL = 2
    JARGON = 3  # the head of a neighbour that WordNet lacks
    CLASS = 4  # "X is a Y", "Y such as X", "X and other Y"
    LISTED = 5  # "X and Y", "X, Y"
    ALIAS = 6  # "X or Y", "X (Y)"
    BEFORE = 7
    AFTER = 8
    AROUND = 9
    GENUS = 10  # the head of a definition
    HEAD = 11  # of the term itself or of its expansion
    MODIFIER = 12
    STEM = 13
    RESPELLING = 14
    SAME_ENDING = 15  # a neighbour that is formed as the term is
    ENCODER = 16
    LM = 17


class Clues(NamedTuple):
    """Columns. `owners` are numbers of subjects."""

    owners: Array
    sources: Array
    words: Array
    weights: Array

    @classmethod
    def of(cls, source: Source, owners: Array, words: Array, weights: Array) -> "Clues":
        known = words >= 0
        return cls(owners[known], np.full(np.count_nonzero(known), source), words[known], weights[known])

    @classmethod
    def listed(cls, rows: Iterable[tuple[int, Source, int, float]]) -> "Clues":
        table = np.array([row for row in rows if row[2] >= 0], float).reshape(-1, 4).T
        return cls(table[0].astype(int), table[1].astype(int), table[2].astype(int), table[3])

    @classmethod
    def joined(cls, parts: Iterable["Clues"]) -> "Clues":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, kept: Array) -> "Clues":
        return Clues(*(column[kept] for column in self))


def best_columns(table: Array, most: int) -> tuple[Array, Array, Array]:
    """Each row's highest positive entries, as (row, column, rank)."""
    rows, width = table.shape
    depth = width // _GROUPS
    if depth < 2:
        floors = np.sort(table, axis=1)[:, -most:][:, :1]
        owners, columns = np.nonzero((table >= floors) & (table > 0))
    else:
        # Column c is in group c % _GROUPS. Only groups whose maxima are among the highest can hold the highest entries.
        maxima = table[:, : depth * _GROUPS].reshape(rows, depth, _GROUPS).max(axis=1)
        rest = width - depth * _GROUPS
        np.maximum(maxima[:, :rest], table[:, width - rest :], out=maxima[:, :rest])
        floors = np.maximum(np.partition(maxima, -most, axis=1)[:, -most], 1e-6)
        owners, groups = np.nonzero(maxima >= floors[:, None])
        members = groups[:, None] + np.arange(depth + 1) * _GROUPS
        at, steps = np.nonzero((table[owners[:, None], members % width] >= floors[owners, None]) & (members < width))
        owners, columns = owners[at], members[at, steps]
    places, ranks = best_each(owners, table[owners, columns], most)
    return owners[places], columns[places], ranks
