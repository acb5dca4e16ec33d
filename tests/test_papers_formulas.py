"""The first paper's formulas, against worked examples and dense matrices."""

from itertools import islice, pairwise
from math import log

import numpy as np
import pytest
from scipy import sparse

from glossator import NetworkSettings
from glossator.papers.gabor import lead
from glossator.papers.measures import google_distance, near
from glossator.papers.network import Network, Stimulus
from glossator.papers.reconstruction import descend, settle, solve
from glossator.papers.windows import strongest

Q = sparse.csr_array([[1.0, 0], [1, 1], [0, 1]])
X = np.array([[1.0], [0], [0]])


def test_near_is_the_lesser_conditional_probability():
    assert near(np.array([6, 6]), 12, np.array([60, 8])).tolist() == [0.1, 0.5]


def test_google_distance_of_horse_and_rider():
    # The example of Cilibrasi and Vitányi.
    distance = google_distance(np.array([2_630_000]), 46_700_000, np.array([12_200_000]), 8_058_044_651)
    assert distance == pytest.approx([0.443], abs=5e-4)
    assert distance == pytest.approx([log(46.7 / 2.63) / log(8058.044651 / 12.2)])


def test_strongest_keeps_the_highest_positive_entries_and_breaks_ties_by_column():
    matrix = sparse.csr_array(([1, 3, 1, 1, -1, 2], [3, 2, 1, 0, 0, 1], [0, 4, 4, 6]), dtype=np.float32)
    assert strongest(matrix, 2).toarray().tolist() == [[1, 0, 3, 0], [0, 0, 0, 0], [0, 2, 0, 0]]


def test_iteration_lowers_the_cost_and_reaches_the_direct_solution():
    steps = list(islice(descend([Q], X), 40))
    costs = [np.square(X - Q @ step).sum() for step in steps[:8]]
    assert steps[0].ravel().tolist() == [0.5, 0]
    assert all(before > after for before, after in pairwise(costs))
    assert steps[-1] == pytest.approx(np.array([[2 / 3], [-1 / 3]]))
    assert solve(Q, X) == pytest.approx(steps[-1])


def test_synsets_with_the_same_words_share_their_activity():
    twins = sparse.csr_array([[1.0, 1]])
    assert solve(twins, np.array([4.0])) == pytest.approx([2, 2])
    assert settle(sparse.csr_array([[0.75], [0.25]]), twins, np.array([4.0])) == pytest.approx([3, 1], 1e-5)


def test_no_input_gives_no_activity():
    assert not next(descend([Q], X * 0)).any()


@pytest.mark.parametrize(("scores", "expected"), [((1, 3, None), 0.5), ((2, 2), 0), ((1, -1), 1), ((None, 5), 1)])
def test_lead(scores, expected):
    assert lead(scores) == expected


def dense_activities(tags, lists, stimulus, settings):
    """Section 2, with every matrix written out and the erased words taken out of the counts."""
    tags, x, n_w = tags.copy(), stimulus.features.astype(float), lists.T
    tags[stimulus.erased] = 0
    w_s, s_w = tags / np.maximum(tags.sum(axis=0), 1), tags.T / np.maximum(tags.sum(axis=1), 1)
    n_s = s_w @ n_w @ w_s
    if settings.method == "two-tier":
        q, near_synsets = n_s, np.zeros(len(n_s))
        for _ in range(3000):
            near_synsets += s_w @ (x - w_s @ near_synsets)
        x = near_synsets
    else:
        q = w_s @ n_s if settings.form == "full" else n_w @ w_s
    q, a = q * stimulus.allowed, np.zeros(len(n_s))
    if settings.direct:
        return np.linalg.pinv(q.T @ q) @ q.T @ x
    w = n_s * stimulus.allowed[:, None] if settings.method == "two-tier" else q.T
    for _ in range(settings.iterations):
        error = x - q @ a
        step = w @ error
        a += step * abs(q @ step @ error) / np.square(q @ step).sum()
    return a


@pytest.mark.parametrize("network", [{}, {"form": "full"}, {"method": "two-tier"}])
@pytest.mark.parametrize("solution", [{}, {"constraint": "candidates"}, {"constraint": "candidates", "direct": True}])
def test_networks_agree_with_dense_matrices(network, solution):
    random, settings = np.random.default_rng(0), NetworkSettings(iterations=4, **network, **solution)
    tags = np.eye(12, 14) * 9 + random.integers(1, 4, (12, 14)) * (random.random((12, 14)) < 0.12)
    lists = random.random((12, 12)) * (random.random((12, 12)) < 0.4)
    allowed = np.arange(14) < (4 if solution else 13)
    stimuli = [Stimulus(lists[word].astype(np.float32), np.array([word][:word], int), allowed) for word in range(3)]
    *_, found = Network(sparse.csr_array(tags, dtype="f"), sparse.csr_array(lists, dtype="f"), settings).run(stimuli)
    expected = np.transpose([dense_activities(tags, lists, stimulus, settings) for stimulus in stimuli])
    assert np.abs(expected).max(axis=0).min() > 0.02
    assert found == pytest.approx(expected, rel=0.01, abs=1e-3)
