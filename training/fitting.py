"""Fits a `Ranker` to questions whose right answers are known. Needs the `train` extra."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import expit

from glossator.base.tables import Array, offsets_of, top
from glossator.ranking import Ranker, log_shares


@dataclass(frozen=True)
class Case:
    """One question: a row of evidence for each candidate, and each one's credit (0 if it is wrong)."""

    evidence: Array
    credit: Array
    weight: float = 1.0


def fit(
    names: Sequence[str],
    cases: Sequence[Case],
    widths: Sequence[int] = (96, 32),
    epochs: int = 8,
    any_right: float = 0.5,
    dropout: float = 0.0,
    decay: float = 0.05,
    rate: float = 4e-3,
    batch: int = 32,
    seed: int = 0,
) -> Ranker:
    """Minimise a loss over each question's softmax, and a logistic one that keeps scores comparable among questions.

    `any_right` is the part of the first loss that is content with any right answer; the rest asks for all, by credit.
    """
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    cases = [case for case in cases if len(case.credit)]
    sample = np.concatenate([case.evidence for case in cases[:: len(cases) // 2000 + 1]]).astype(np.float32)
    mean, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.05 * np.abs(sample).max(axis=0)) + 1e-3
    linear = [torch.nn.Linear(a, b) for a, b in zip([len(names), *widths], [*widths, 1], strict=True)]
    hidden = [part for layer in linear[:-1] for part in (layer, torch.nn.ReLU(inplace=True))]
    network = torch.nn.Sequential(*hidden, linear[-1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
    batches = -(-len(cases) // batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * batches + 2, pct_start=0.15)
    for _ in range(epochs):
        for chosen in np.array_split(random.permutation(len(cases)), batches):
            some = [cases[number] for number in chosen]
            owners = torch.from_numpy(np.arange(len(some)).repeat([len(case.credit) for case in some]))
            evidence = torch.cat([torch.from_numpy(case.evidence) for case in some]).float()
            evidence.sub_(torch.from_numpy(mean)).div_(torch.from_numpy(scale))
            if dropout:  # a whole kind of evidence at a time, as when a corpus happens to lack it
                evidence.mul_((torch.rand(len(some), len(names)) >= dropout)[owners])
            credit = torch.from_numpy(np.concatenate([case.credit for case in some]).astype(np.float32))
            losses = _losses(network(evidence)[:, 0], credit, owners, any_right)
            optimiser.zero_grad()
            (losses * torch.tensor([case.weight for case in some])).mean().backward()
            optimiser.step()
            schedule.step()
    layers = [(layer.weight.detach().numpy().T.copy(), layer.bias.detach().numpy()) for layer in linear]
    layers[0] = (layers[0][0] / scale[:, None], layers[0][1] - (mean / scale) @ layers[0][0])
    return Ranker(tuple(names), tuple(layers), np.array([1.0, 0.0, 0.0]))


def _losses(scores: torch.Tensor, credit: torch.Tensor, owners: torch.Tensor, any_right: float) -> torch.Tensor:
    def summed(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(int(owners[-1]) + 1).index_add(0, owners, values)

    right, powers = (credit > 0).float(), scores.clamp(-40, 40).exp()
    total, credits = summed(powers).log(), summed(credit)
    any_loss = total - (summed(powers * right) + 1e-20).log()
    all_loss = total - summed(scores * credit) / credits.clamp(min=1e-9)
    logistic = summed(torch.nn.functional.binary_cross_entropy_with_logits(scores, right, reduction="none"))
    return (credits > 0) * (any_right * any_loss + (1 - any_right) * all_loss) + 0.1 * logistic


def calibrated(ranker: Ranker, scored: Sequence[tuple[Array, Array]], depth: int = 3) -> Ranker:
    """Fit confidences to the (scores, credit) of questions that the weights never saw, at their best few answers."""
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
    return replace(ranker, calibration=best.x)
