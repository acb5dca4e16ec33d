"""A perceptron over named columns of evidence. `training/` fits the weights that ship in `weights/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from glossator.base.tables import Array

WEIGHTS = Path(__file__).with_name("weights")

Evidence = Mapping[str, Array]
"""Named columns with one number a candidate. The candidates of one question stand together."""


@dataclass(frozen=True)
class Ranker:
    names: tuple[str, ...]
    layers: tuple[tuple[Array, Array], ...]  # weights and biases
    calibration: Array  # log-odds of being right, from (score, log share, 1)

    @staticmethod
    @cache
    def named(name: str) -> "Ranker":
        with np.load(WEIGHTS / f"{name}.npz") as file:
            layers = tuple((file[f"w{n}"], file[f"b{n}"]) for n in range(sum(key[0] == "w" for key in file)))
            return Ranker(tuple(file["names"].tolist()), layers, file["calibration"])

    def save(self, name: str) -> None:
        arrays = {
            f"{kind}{n}": part for n, layer in enumerate(self.layers) for kind, part in zip("wb", layer, strict=True)
        }
        np.savez_compressed(
            WEIGHTS / f"{name}.npz", allow_pickle=False, names=self.names, calibration=self.calibration, **arrays
        )

    def scores(self, evidence: Evidence | Array) -> Array:
        """From named columns, or from a matrix with a row a candidate and its columns in the order of `names`."""
        if isinstance(evidence, Mapping):
            evidence = np.stack([evidence[name] for name in self.names], dtype=np.float32).T
        for weights, biases in self.layers[:-1]:
            evidence = evidence @ weights
            evidence += biases
            np.maximum(evidence, 0, out=evidence)
        weights, biases = self.layers[-1]
        return evidence @ weights[:, 0] + biases

    def confidences(self, scores: Array, offsets: Array) -> Array:
        """Each candidate's chance of being right. Question q has the candidates `offsets[q]:offsets[q + 1]`."""
        odds = self.calibration[0] * scores + self.calibration[1] * log_shares(scores, offsets) + self.calibration[2]
        return 1 / (1 + np.exp(-odds.clip(-30, 30)))


def log_shares(scores: Array, offsets: Array) -> Array:
    """The log of the softmax within each question."""
    sizes = np.diff(offsets)
    starts, sizes = offsets[:-1][sizes > 0], sizes[sizes > 0]
    shifted = scores - np.maximum.reduceat(scores, starts).repeat(sizes)
    return shifted - np.log(np.add.reduceat(np.exp(shifted), starts)).repeat(sizes)
