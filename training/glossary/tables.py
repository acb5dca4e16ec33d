"""Fits the two tables of hashed cues: around a use, and within a passage."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from glossator.base.tables import Array
from glossator.mining.defining.cue_scores import BITS
from glossator.ranking import weights
from training.glossary.texts import Text, credit_of
from training.linear import fit_table, quantised

_OTHER_RUNS = 6  # one in so many is learnt from
_MOST_USES = 60  # of a term, beside those that define it
_LEVELS = 63


class Lesson(NamedTuple):
    """A row of places in the table for each example."""

    rows: Array
    credit: Array
    weight: Array


def cue_lessons(text: Text) -> tuple[Lesson, Lesson]:
    """For the columns INTRODUCES and DEFINES."""
    reader, every = text.finder.reader, text.finder.runs.uses
    numbers = np.array(list(text.by_run))
    uses = every.of_terms(numbers)
    passages = reader.passages(uses, np.arange(len(uses)))
    agreement = np.zeros(len(uses))
    np.maximum.at(agreement, passages.rows, text.agreement(passages, list(text.by_run.values())))
    credit = credit_of(agreement, uses)
    kept = np.union1d(uses.sample(_MOST_USES), np.flatnonzero(credit > 0.5))
    kept = np.union1d(kept, uses.best(agreement, 1)[0])
    # Each term is introduced somewhere, even if in other words than its definition's.
    introducing = np.maximum(credit, 0.5 * (uses.gap(agreement) == 0) * (agreement > 0))[kept]
    rows, credit = reader.cues.rows(uses.starts[kept], uses.ends[kept]).T, credit[kept]

    others = np.flatnonzero(~np.isin(every.owners, numbers))
    others = np.random.default_rng(0).choice(others, len(others) // _OTHER_RUNS, replace=False)
    other_rows = reader.cues.rows(every.starts[others], every.ends[others]).T
    defining = introducing > 0.3
    # A manual's authors list few of the terms that they define, so the rest tell less.
    doubt = 0.4 if text.group == "manual" else 1
    introduces = Lesson(
        np.vstack([rows[defining], other_rows]),
        np.r_[np.ones(defining.sum()), np.zeros(len(others))],
        np.r_[introducing[defining] / doubt, np.ones(len(others))] * text.weight,
    )
    return introduces, Lesson(rows, credit, np.full(len(rows), text.weight))


def fitted_table(lessons: Sequence[Lesson], epochs: int, rate: float, damping: float) -> Array:
    """Logistic regression."""
    rows, credit, weight = (np.concatenate(column) for column in zip(*lessons, strict=True))

    def errors(table: Array, some: Array) -> tuple[Array, Array]:
        table[0] = 0  # the place of padding
        slopes = (expit(table[rows[some]].sum(axis=1)) - credit[some]) * weight[some]
        telling = np.abs(slopes) > 0.002
        return rows[some[telling]], slopes[telling]

    table = fit_table((1 << BITS,), len(rows), errors, epochs, rate, damping)
    table[0] = 0
    return table


def fit_cues(lessons: Sequence[tuple[Lesson, Lesson]]) -> None:
    columns = [fitted_table(own, epochs=2, rate=0.065, damping=0.3) for own in zip(*lessons, strict=True)]
    save_table("definition-cues", np.array(columns))


def fit_words(lessons: Sequence[Lesson]) -> None:
    save_table("definition-words", fitted_table(lessons, epochs=2, rate=0.05, damping=4))


def save_table(name: str, table: Array) -> None:
    steps, scale = quantised(table, _LEVELS)
    weights.save(name, {"table": steps, "scale": scale})
