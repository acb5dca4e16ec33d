"""The sentence encoder's vectors for uses and for senses."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.space import unit
from glossator.grammar.uses import Use, blanked
from glossator.pretrained.encoder import Encoder
from glossator.wordnet import WordNet

_RELATIONS = ("hypernym", "hyponym", "similar", "also", "derivation", "pertainym", "topic", "meronym", "holonym")
_FAN = 6
_STRIDE = 80  # characters


def use_vectors(encoder: Encoder, uses: Sequence[Use]) -> Array:
    """For each use, the vectors of its sentence, of the word there, and of the word in the encoder's middle layer."""
    stretches = defaultdict(list)
    for number, use in enumerate(uses):
        stretches[use.target.text, *_stretch(use)].append(number)
    marked = [
        (blanked(text[start:end]), [(uses[n].target.start - start, uses[n].target.end - start) for n in numbers])
        for (text, start, end), numbers in stretches.items()
    ]
    vectors = np.empty((len(uses), 3, encoder.dimensions), np.float32)
    for numbers, found in zip(stretches.values(), encoder.encode_marked(marked), strict=True):
        vectors[numbers] = found
    return vectors


def _stretch(use: Use) -> tuple[int, int]:
    """The sentence; or of a long one, one of some overlapping parts, so that near words can share a run."""
    start, end = use.sentence
    if end - start <= 3 * _STRIDE:
        return start, end
    middle = use.target.start - (use.target.start - start) % _STRIDE
    return max(start, middle - _STRIDE), min(end, max(middle + 2 * _STRIDE, use.target.end))


def sense_vectors(wordnet: WordNet, glosses: Array, synsets: Array) -> Array:
    """For each synset, the vector of its definition and the mean of its neighbours'."""
    distinct, which = np.unique(synsets, return_inverse=True)
    vectors = glosses[distinct].astype(np.float32)[:, None].repeat(2, axis=1)
    for relation in _RELATIONS:
        owners, related = wordnet.related(relation).take(distinct, _FAN)
        met, firsts, sizes = np.unique(owners, return_index=True, return_counts=True)
        vectors[met, 1] += np.add.reduceat(glosses[related].astype(np.float32), firsts) / np.sqrt(sizes)[:, None]
    return unit(vectors)[which]
