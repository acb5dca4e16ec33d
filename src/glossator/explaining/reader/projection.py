"""A small network from the vector of "term: gloss" to that of its hypernym's gloss, and to its lexicographer file."""

import numpy as np

from glossator.base.tables import Array
from glossator.ranking import weights

NAME = "explain-projection"


def project(vectors: Array) -> tuple[Array, Array]:
    """For each vector: one whose product with a gloss's is that synset's logit, and the log chance of each file."""
    arrays = _arrays()
    hidden = np.maximum(vectors @ arrays["first"] + arrays["biases"], 0)
    outputs = np.hstack([vectors, hidden]) @ arrays["second"]
    hypernyms, lexfiles = np.hsplit(outputs, [vectors.shape[1]])
    return hypernyms, lexfiles - np.logaddexp.reduce(lexfiles, axis=1, keepdims=True)


@weights.remembered
def _arrays() -> dict[str, Array]:
    stored = weights.load(NAME)
    return {name: stored[name].astype(np.float32) for name in ("first", "biases", "second")}
