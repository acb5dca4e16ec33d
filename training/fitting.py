"""The one fitter of rankers. It imports PyTorch when it runs, so that fingerprints can be checked without."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import expit

from glossator.base.tables import Array, offsets_of, top
from glossator.ranking import Features, Ranker, log_shares
from glossator.ranking.features import group_of

_SAMPLE = 2000  # queries, for the features' means and scales


@dataclass(frozen=True)
class Case:
    """One query: a row of features for each candidate, and each one's credit (0 if it is wrong).

    The columns of an optional group are NaN if it was not worked out for this query.
    """

    rows: Array
    credit: Array
    weight: float = 1.0


@dataclass(frozen=True)
class Recipe:
    widths: tuple[int, ...] = (96, 32)
    epochs: int = 8
    listwise: float = 1.0
    """The weight of the loss over each query's softmax."""
    pointwise: float = 0.1
    """The weight of the logistic loss, which keeps scores comparable among queries."""
    any_right: float = 0.5
    """The part of the listwise loss that is content with any right answer. The rest asks for all, by credit."""
    soft: bool = False
    """Whether the logistic loss aims at the credit itself, and not at 1 for any credit."""
    dropout: float = 0.0
    """Of a feature for a whole query, as when a corpus happens to lack it."""
    optional: Mapping[str, float] = field(default_factory=dict)
    """The groups of features that a query may lack, and how often each is left out."""
    decay: float = 0.05
    rate: float = 4e-3
    batch: int = 32
    members: int = 1
    """So many perceptrons are fitted, and their scores averaged."""


def rows_of(features: Features, dtype: type = np.float32) -> Array:
    return np.array(list(features.values()), np.float32).T.astype(dtype, order="C")


def columns_of(names: Sequence[str], rows: Array, lacking: Sequence[str] = ()) -> Features:
    """The reverse of `rows_of`, less some groups."""
    return {name: column for name, column in zip(names, rows.T, strict=True) if group_of(name) not in lacking}


def padded(rows: Array, names: Sequence[str], wanted: Sequence[str]) -> Array:
    """Rows with the `wanted` columns. Those of an optional group that was not worked out are NaN."""
    places = {name: place for place, name in enumerate(names)}
    missing = np.full((len(rows), 1), np.nan, rows.dtype)
    return np.hstack([rows, missing]).take([places.get(name, -1) for name in wanted], axis=1)


def fit(names: Sequence[str], cases: Sequence[Case], recipe: Recipe) -> Ranker:
    cases = [case for case in cases if len(case.credit)]
    return averaged([_fit_one(list(names), cases, recipe, seed) for seed in range(recipe.members)])


def _fit_one(names: list[str], cases: Sequence[Case], recipe: Recipe, seed: int) -> Ranker:
    import torch

    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    mean, scale = _standardisation(cases)
    membership = np.array([[group_of(name) == group for name in names] for group in recipe.optional], np.float32)
    membership = torch.from_numpy(membership.reshape(-1, len(names)))
    left_out = torch.tensor(list(recipe.optional.values()))
    sizes = [len(names) + len(membership), *recipe.widths, 1]  # an input for each optional group flags its absence
    linear = [torch.nn.Linear(*shape) for shape in pairwise(sizes)]
    hidden = [part for layer in linear[:-1] for part in (layer, torch.nn.ReLU(inplace=True))]
    network = torch.nn.Sequential(*hidden, linear[-1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=recipe.decay, fused=True)
    batches = -(-len(cases) // recipe.batch)
    steps = recipe.epochs * batches + 20
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, total_steps=steps, pct_start=0.15)

    for _ in range(recipe.epochs):
        for chosen in np.array_split(random.permutation(len(cases)), batches):
            some = [cases[number] for number in chosen]
            lengths = [len(case.credit) for case in some]
            owners = torch.from_numpy(np.arange(len(some)).repeat(lengths))
            rows = torch.from_numpy(np.concatenate([case.rows for case in some])).float()
            rows.sub_(torch.from_numpy(mean)).div_(torch.from_numpy(scale))
            if recipe.dropout:
                rows.mul_((torch.rand(len(some), len(names)) >= recipe.dropout)[owners])
            if recipe.optional:
                unknown = rows[offsets_of(lengths)[:-1]].isnan().float() @ membership.T > 0
                absent = (unknown | (torch.rand(unknown.shape) < left_out)).float()
                rows.nan_to_num_().mul_((1 - absent @ membership)[owners])
                rows = torch.cat([rows, absent[owners]], 1)
            credit = torch.from_numpy(np.concatenate([case.credit for case in some]).astype(np.float32))
            losses = _losses(network(rows)[:, 0], credit, owners, recipe)
            optimiser.zero_grad()
            (losses * torch.tensor([case.weight for case in some])).mean().backward()
            optimiser.step()
            schedule.step()

    (first, biases), *later = [(one.weight.detach().numpy().T.copy(), one.bias.detach().numpy()) for one in linear]
    first, flags = first[: len(names)] / scale[:, None], first[len(names) :]
    # An absent group stands at its mean.
    absent = dict(zip(recipe.optional, flags + (membership.numpy() * mean) @ first, strict=True))
    calibration = np.tile([1.0, 0.0, 0.0], (1 << len(absent), 1))
    return Ranker(tuple(names), ((first, biases - mean @ first), *later), calibration, absent)


def _standardisation(cases: Sequence[Case]) -> tuple[Array, Array]:
    chosen = np.random.default_rng(0).permutation(len(cases))[:_SAMPLE]
    sample = np.ma.masked_invalid(np.concatenate([cases[number].rows for number in chosen]).astype(np.float32))
    # A rare flag has a tiny deviation, and would otherwise be blown up.
    scale = np.ma.maximum(sample.std(axis=0), 0.05 * np.abs(sample).max(axis=0)) + 1e-3
    return sample.mean(axis=0).filled(0).astype(np.float32), scale.filled(1).astype(np.float32)


def _losses(scores, credit, owners, recipe: Recipe):
    """One for each query. All are PyTorch's tensors."""
    import torch

    def summed(values):
        return torch.zeros(int(owners[-1]) + 1).index_add(0, owners, values)

    right = (credit > 0).float()
    aim = credit if recipe.soft else right
    logistic = summed(torch.nn.functional.binary_cross_entropy_with_logits(scores, aim, reduction="none"))
    if not recipe.listwise:
        return recipe.pointwise * logistic
    powers = scores.clamp(-40, 40).exp()
    total, credits = summed(powers).log(), summed(credit)
    any_loss = total - (summed(powers * right) + 1e-20).log()
    all_loss = total - summed(scores * credit) / credits.clamp(min=1e-9)
    listwise = (credits > 0) * (recipe.any_right * any_loss + (1 - recipe.any_right) * all_loss)
    return recipe.listwise * listwise + recipe.pointwise * logistic


def averaged(members: Sequence[Ranker]) -> Ranker:
    """One ranker whose score is the mean of several: their hidden layers stand side by side."""
    if len(members) == 1:
        return members[0]
    layers = []
    for depth, parts in enumerate(zip(*(member.layers for member in members), strict=True)):
        matrices, biases = zip(*parts, strict=True)
        if depth == len(members[0].layers) - 1:
            layers.append((np.vstack(matrices) / len(members), np.mean(biases, axis=0)))
        else:
            layers.append((block_diag(*matrices) if depth else np.hstack(matrices), np.hstack(biases)))
    absent = {group: np.hstack([member.absent[group] for member in members]) for group in members[0].absent}
    return replace(members[0], layers=tuple(layers), absent=absent)


def calibrated(
    ranker: Ranker, scored: Sequence[tuple[Array, Array]], depth: int = 3, lacking: tuple[str, ...] = ()
) -> Ranker:
    """Fit confidences to the (scores, credit) of queries that the weights never saw, at their best few answers.

    Each set of optional groups that the queries were `lacking` has a calibration of its own.
    """
    rows, right, weights = [], [], []
    for scores, credit in (pair for pair in scored if len(pair[0])):
        best = top(scores, depth)
        rows.append(np.c_[scores, log_shares(scores, offsets_of([len(scores)])), np.ones(len(scores))][best])
        right.append(credit[best] > 0)
        weights.append(1 / np.arange(1, len(best) + 1) ** 2)
    x, y, w = map(np.concatenate, (rows, right, weights))

    def loss(beta: Array) -> tuple[float, Array]:
        return w @ (np.logaddexp(0, x @ beta) - y * (x @ beta)), (w * (expit(x @ beta) - y)) @ x

    # Neither slope may be negative, so that confidences fall in the order of the ranking.
    best = minimize(loss, np.zeros(3), jac=True, bounds=[(0.01, None), (0, None), (None, None)])
    calibration = ranker.calibration.copy()
    calibration[ranker.variant(lacking)] = best.x
    return replace(ranker, calibration=calibration)
