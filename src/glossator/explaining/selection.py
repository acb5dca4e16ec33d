"""The highest entries of a wide table, without sorting its rows."""

import numpy as np

from glossator.base.tables import Array
from glossator.ranking.candidates import best_each

_GROUPS = 2048


def best_columns(table: Array, most: int) -> tuple[Array, Array, Array]:
    """Each row's highest positive entries, as (row, column, rank)."""
    rows, columns = _contenders(table, most)
    places, ranks = best_each(rows, table[rows, columns], most)
    return rows[places], columns[places], ranks


def _contenders(table: Array, most: int) -> tuple[Array, ...]:
    height, width = table.shape
    depth = width // _GROUPS
    if depth < 2:
        floors = np.sort(table, axis=1)[:, -most:][:, :1]
        return np.nonzero((table >= floors) & (table > 0))
    # Column c is in group c % _GROUPS. Only groups whose maxima are among the highest can hold the highest entries.
    maxima = table[:, : depth * _GROUPS].reshape(height, depth, _GROUPS).max(axis=1)
    rest = width - depth * _GROUPS
    np.maximum(maxima[:, :rest], table[:, width - rest :], out=maxima[:, :rest])
    floors = np.maximum(np.partition(maxima, -most, axis=1)[:, -most], 1e-6)
    rows, groups = np.nonzero(maxima >= floors[:, None])
    members = groups[:, None] + np.arange(depth + 1) * _GROUPS
    is_high = table[rows[:, None], members % width] >= floors[rows, None]
    at, steps = np.nonzero(is_high & (members < width))
    return rows[at], members[at, steps]
