"""The sentence encoder reads the likeliest candidates in place. It is slow, and serves `--lm` and `augment`."""

from dataclasses import dataclass

import numpy as np

from glossator.base.tables import Array
from glossator.pretrained.encoder import Encoder
from glossator.ranking import Columns, FeatureSet
from glossator.substituting.batches import SubstituteBatch
from glossator.substituting.pasting import Gap, excerpt

REREAD = 8
"""Candidates for each use."""
_WORDS = 8  # kept on each side
_UNREAD = -1.0  # the log of a large change


@dataclass(frozen=True)
class Rereading:
    encoder: Encoder
    batch: SubstituteBatch
    rows: Array  # the candidates to read


REREAD_FEATURES = FeatureSet[Rereading]()


@REREAD_FEATURES.group
def _reread(rereading: Rereading) -> Columns:
    """How much a candidate changes the encoder's vector of the sentence, of the word, and of the word further in."""
    batch, rows = rereading.batch, rereading.rows
    uses, which = np.unique(batch.owners[rows], return_inverse=True)
    excerpts = {use: excerpt(batch.uses[use], _WORDS) for use in uses.tolist()}
    words = [(use, word) for use, (_, word, _) in excerpts.items()]
    words += [(batch.owners.item(row), batch.texts[row] or batch.lemmas[row]) for row in rows.tolist()]
    marked = []
    for use, word in words:
        before, _, after = excerpts[use]
        text = Gap(before, "").filled(word)
        marked.append((text + after, [(len(text) - len(word), len(text))]))
    vectors = np.array(rereading.encoder.encode_marked(marked)).reshape(len(marked), 3, rereading.encoder.dimensions)
    changes = np.log(1.0001 - np.vecdot(vectors[which], vectors[len(uses) :]).clip(max=1))

    is_read = np.zeros(len(batch), bool)
    is_read[rows] = True
    yield "read", is_read
    for name, own in zip(("sentence", "word", "middle"), changes.T, strict=True):
        change = np.full(len(batch), _UNREAD)
        change[rows] = own
        mean = batch.sum(change * is_read) / batch.sum(is_read).clip(1)
        yield name, change
        yield f"{name} against the mean", (change - mean[batch.owners]) * is_read
