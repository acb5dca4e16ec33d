"""Features are declared in groups: one function each, which names its columns."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

import numpy as np

from glossator.base.tables import Array

Features = Mapping[str, Array]
"""Named columns with one number a candidate. A name is its group's, a dot, and its own."""

Columns = Iterable[tuple[str, Array]]
"""What a group yields. It yields nothing where it lacks a pretrained model that it needs."""

Batch = TypeVar("Batch")


class FeatureSet(Generic[Batch]):
    """The features of one ranker. To add some, decorate a function of the batch with `group`, and refit."""

    def __init__(self) -> None:
        self._groups: dict[str, Callable[[Batch], Columns]] = {}

    def group(self, compute: Callable[[Batch], Columns]) -> Callable[[Batch], Columns]:
        """The group has the function's name."""
        self._groups[compute.__name__.lstrip("_")] = compute
        return compute

    def __call__(self, batch: Batch) -> dict[str, Array]:
        return {
            f"{group}.{name}": np.asarray(column, np.float32)
            for group, compute in self._groups.items()
            for name, column in compute(batch)
        }


def group_of(feature: str) -> str:
    return feature.partition(".")[0]
