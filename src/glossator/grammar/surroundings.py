"""The words around a batch of uses, as numbers and as vectors of the corpus."""

from collections.abc import Sequence

import numpy as np

from glossator.corpus.contexts import REACH
from glossator.corpus.space import unit
from glossator.corpus.stream import SENTENCE_END
from glossator.corpus.vectors import rows_of
from glossator.grammar.uses import Parser, Use

SLOTS = {"left": REACH - 1, "far left": REACH - 2, "right": REACH, "far right": REACH + 1}
"""The places in a window of the positional space's four slots."""


class Surroundings:
    def __init__(self, parser: Parser, uses: Sequence[Use]) -> None:
        corpus = parser.corpus
        positional, topical = corpus.spaces
        tokens = [token for use in uses for token in (*use.before[::-1], *use.after)]
        self.forms = np.array(list(map(parser.form, tokens)), np.int64).reshape(len(uses), 2 * REACH)
        self.terms = corpus.terms_of(self.forms)
        self.windows = corpus.windows(self.forms).astype(np.int64)

        near = self.windows[:, list(SLOTS.values())]
        self.slots = positional.context_vectors(near + np.arange(len(SLOTS)) * len(positional.surprises))
        self.slots[:, 1::2][near[:, ::2] <= SENTENCE_END] = 0
        # A context's vector is shrunk in the dimensions that matter most; undo some of that.
        self.slots *= positional.spread**2
        unit(self.slots)

        # Two views of the topic: the words that are used near these, and the words that are used like them.
        self.surprises = topical.surprises[self.windows]
        rows = rows_of(corpus, self.terms)
        weights = self.surprises * (rows >= 0) / (1 + np.abs(np.arange(2 * REACH) - REACH + 0.5) / REACH)
        owners, places = np.nonzero(weights)
        self.topics = np.zeros((len(uses), 2, topical.steps.shape[1]), np.float32)
        if len(owners):
            distinct, which = np.unique(self.terms[owners, places], return_inverse=True)
            near_these = unit(topical.context_vectors(corpus.term_contexts[distinct]))
            shares = np.zeros((len(uses), len(distinct)), np.float32)
            np.add.at(shares, (owners, which), weights[owners, places])
            self.topics[:, 0] = unit(shares @ near_these * topical.spread**2)
            self.topics[:, 1] = unit(shares @ topical.vectors(corpus.term_rows[distinct]))
