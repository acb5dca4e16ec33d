"""The one-tier, two-tier and control networks of Gábor et al. 2005, wired from a vocabulary and near word lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import sparse

from glossator.base.tables import Array
from glossator.papers.reconstruction import Factor, columns, descend, settle, solve, transposed
from glossator.papers.settings import NetworkSettings


@dataclass(frozen=True)
class Stimulus:
    """One question, as a network sees it."""

    features: Array  # x
    erased: Array  # the places of the words that leave SemCor's statistics
    allowed: Array  # for each node, whether it takes part


class Network:
    def __init__(self, tags: sparse.csr_array, lists: sparse.csr_array, settings: NetworkSettings) -> None:
        self._tags, self._settings = tags, settings
        self._n_w = lists.T  # a word's column is its feature vector, so that Qa is comparable with x
        self._s_w = (tags.T @ sparse.diags_array(1 / tags.sum(axis=1))).tocsc()  # P(s | w)

    def run(self, stimuli: Sequence[Stimulus]) -> Iterator[Array]:
        """The activities, node by question, after each iteration; or once, those of the direct solution."""
        settings = self._settings
        if settings.constraint != "candidates":
            return islice(descend(*self._wire(stimuli)), settings.iterations)
        return (np.hstack(steps) for steps in zip(*map(self._run_few, stimuli), strict=True))

    def _run_few(self, stimulus: Stimulus) -> Iterator[Array]:
        """With few nodes, Q and W are small enough to write out."""
        top_down, inputs, bottom_up = self._wire([stimulus])
        nodes = np.flatnonzero(stimulus.allowed)
        q, w = columns(top_down, nodes), columns(transposed(bottom_up), nodes)
        reached = np.union1d(q.indices, w.indices)  # the rest of x adds a constant to J
        q, w, inputs = q.tocsr()[reached], w.tocsr()[reached].T, inputs[reached]
        steps = [solve(q, inputs)] if self._settings.direct else descend([q], inputs, [w])
        for step in islice(steps, self._settings.iterations):
            activities = np.zeros((len(stimulus.allowed), 1), np.float32)
            activities[nodes] = step
            yield activities

    def _wire(self, stimuli: Sequence[Stimulus]) -> tuple[list[Factor], Array, list[Factor]]:
        """For the top tier: the factors of Q, the input, and the factors of W."""
        inputs = np.stack([stimulus.features for stimulus in stimuli], axis=1)
        allowed = np.stack([stimulus.allowed for stimulus in stimuli], axis=1).astype(np.float32)
        kept = np.ones_like(inputs)
        for question, stimulus in enumerate(stimuli):
            kept[stimulus.erased, question] = 0
        totals = self._tags.T @ kept  # f(s), without the erased words
        shares = (totals > 0) / np.maximum(totals, 1)
        w_s = [shares, self._tags, kept]  # P(w | s)
        simple = [*w_s, self._n_w]  # N_W W_S
        n_s = [*simple, kept, self._s_w]
        if self._settings.method == "two-tier":  # N_S in both directions
            tiers = zip(inputs.T, kept.T, shares.T, strict=True)
            near_synsets = np.stack([self._near_synsets(*tier) for tier in tiers], axis=1)
            return [allowed, *n_s], near_synsets, [*n_s, allowed]
        q = [allowed, *(n_s + w_s if self._settings.form == "full" else simple)]
        return q, inputs, transposed(q)

    def _near_synsets(self, features: Array, kept: Array, shares: Array) -> Array:
        """The first tier of two, solved directly."""
        w_s = sparse.diags_array(kept) @ self._tags @ sparse.diags_array(shares)
        return settle(self._s_w, w_s, features * kept).astype(np.float32)
