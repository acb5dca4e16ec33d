"""Reconstruction networks (Gábor et al. 2005, section 2.2): activities a that make J = |x - Qa|² small.

Q is kept as its factors, in the order in which they act on a. Many questions run at once, a column each. A factor is
a sparse matrix that all share, or a dense array that scales each question's neurons in its own way.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from glossator.base.tables import Array

Factor: TypeAlias = sparse.sparray | Array
_RIDGE = 1e-6


def descend(factors: Sequence[Factor], inputs: Array, bottom_up: Sequence[Factor] | None = None) -> Iterator[Array]:
    """The activities after each step of equation 3, Δa = η W(x - Qa), from a = 0. W is `bottom_up`, or else Qᵀ.

    The paper leaves η open. For the error e and d = We, it is |⟨Qd, e⟩| / |Qd|²: positive, as equation 3 needs, and
    the rate that lowers J most whenever d leads downhill.
    """
    upward = bottom_up or transposed(factors)
    errors, activities = inputs, np.float32(0)
    while True:
        direction = _through(upward, errors)
        change = _through(factors, direction)
        rates = np.abs(_dots(change, errors)) / np.maximum(_dots(change, change), np.finfo(inputs.dtype).tiny)
        errors, activities = errors - rates * change, activities + rates * direction
        yield activities


def transposed(factors: Sequence[Factor]) -> list[Factor]:
    return [factor.T if sparse.issparse(factor) else factor for factor in reversed(factors)]


def columns(factors: Sequence[Factor], nodes: Array) -> sparse.csc_array:
    """The columns of one question's matrix for these nodes."""
    product = sparse.eye_array(len(factors[0]), dtype=np.float32, format="csc")[:, nodes]
    for factor in factors:
        product = (factor if sparse.issparse(factor) else sparse.diags_array(factor[:, 0], format="csc")) @ product
    return product


def solve(top_down: sparse.sparray, inputs: Array) -> Array:
    """Equation 2, a = (QᵀQ)⁻¹ Qᵀx; the shortest such a if QᵀQ has no inverse."""
    q = top_down.astype(np.float64)
    return np.linalg.lstsq((q.T @ q).toarray(), q.T @ inputs, rcond=1e-10)[0]


def settle(bottom_up: sparse.sparray, top_down: sparse.sparray, inputs: Array) -> Array:
    """Where equation 3 comes to rest, W(x - Qa) = 0, for very sparse W and Q.

    WQ has no inverse when two synsets have the same words. A slight ridge picks the solution that iteration reaches.
    """
    product = bottom_up.astype(np.float64) @ top_down
    system = sparse.csc_array(product + _RIDGE * sparse.eye_array(product.shape[0]))
    return splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0).solve((bottom_up @ inputs).astype(np.float64))


def _through(factors: Sequence[Factor], vectors: Array) -> Array:
    for factor in factors:
        vectors = factor @ vectors if sparse.issparse(factor) else factor * vectors
    return vectors


def _dots(vectors: Array, others: Array) -> Array:
    return np.einsum("ij,ij->j", vectors, others)
