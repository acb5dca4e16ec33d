"""Fits a table of weights that are looked up by hashed cues and added."""

from collections.abc import Callable

import numpy as np

from glossator.base.tables import Array

_BATCH = 256


def fit_table(
    shape: tuple[int, ...],
    size: int,
    errors: Callable[[Array, Array], tuple[Array, Array]],
    epochs: int,
    rate: float,
    damping: float,
) -> Array:
    """AdaGrad. `errors(table, examples)` gives rows of cues, and for each the loss's slope in the sum of its weights.

    `damping` holds back the first steps of each weight, so that rare cues stay small.
    """
    table, squares = np.zeros(shape, np.float32), np.full(shape, damping, np.float32)
    random = np.random.default_rng(0)
    for _ in range(epochs):
        for examples in np.array_split(random.permutation(size), size // _BATCH + 1):
            cues, slopes = errors(table, examples)
            slopes = slopes.astype(np.float32).repeat(cues.shape[1], axis=0)
            np.add.at(squares, cues.ravel(), slopes**2)
            np.add.at(table, cues.ravel(), -rate * slopes / np.sqrt(squares[cues.ravel()]))
    return table


def quantised(table: Array, levels: int) -> tuple[Array, float]:
    """Whole numbers up to `levels`, and their scale. With few levels most weights are 0, and the file is small."""
    scale = float(np.abs(table).max()) / levels
    return np.rint(table / scale).astype(np.int8), scale
