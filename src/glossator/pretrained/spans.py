"""Vectors for many words of a sentence from one run of the encoder."""

from collections.abc import Sequence

import numpy as np

from glossator.corpus.space import unit
from glossator.pretrained.encoder import MAX_TOKENS, Encoder
from glossator.tables import Array


def span_vectors(encoder: Encoder, text: str, spans: Sequence[tuple[int, int]]) -> Array:
    """For each span of characters, two unit vectors: the text's and the span's."""
    network = encoder._network
    encoding = network._tokenizer.encode(text.encode(errors="replace").decode())
    if len(encoding.ids) > MAX_TOKENS:
        return np.array([network.vectors(text, span) for span in spans])
    row = np.array([encoding.ids], np.int64)
    inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
    tokens = network._session.run(None, {name: inputs[name] for name in network._inputs})[0][0]
    offsets, wanted = np.array(encoding.offsets), np.array(spans)
    inside = np.maximum(offsets[:, 0], wanted[:, :1]) < np.minimum(offsets[:, 1], wanted[:, 1:])
    return unit(np.stack(np.broadcast_arrays(tokens.sum(axis=0), inside.astype(np.float32) @ tokens), axis=1))
