"""The co-occurrence measures of Gábor et al. 2005. Each takes f(w1, w2), f(w1) and f(w2)."""

import numpy as np

from glossator.base.tables import Array


def near(pairs: Array, first: Array | float, second: Array) -> Array:
    """N = min(P(w1 | w2), P(w2 | w1)), where P(w1 | w2) = f(w1, w2) / f(w2) (section 2.1)."""
    return pairs / np.maximum(first, second)


def google_distance(pairs: Array, first: Array | float, second: Array, total: int) -> Array:
    """NGD = (max(log f(w1), log f(w2)) - log f(w1, w2)) / (log M - min(log f(w1), log f(w2))), for M words in all.

    It is Cilibrasi and Vitányi's, and its numerator is -log N (section 4).
    """
    return np.log(near(pairs, first, second)) / np.log(np.minimum(first, second) / total)
