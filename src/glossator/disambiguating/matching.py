"""Evidence from the sentence encoder: how well a use matches each sense's definition and its uses in SemCor."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.space import unit
from glossator.disambiguating.evidence import Batch
from glossator.grammar.uses import Use
from glossator.pretrained.encoder import Encoder
from glossator.ranking import weights
from glossator.wordnet import WordNet

_RELATIONS = ("hypernym", "hyponym", "similar", "also", "derivation", "pertainym", "topic", "meronym", "holonym")
_FAN = 6
_STRIDE = 140  # characters


@dataclass(frozen=True)
class Matcher:
    """Maps a use and a sense into one small space, in which their product is a score."""

    fingerprint: Array  # of the encoder whose vectors it was fitted to
    hidden: Array
    for_uses: Array
    for_senses: Array
    marks: Array  # the sorted `Profile.marks` of senses that have a correction of their own
    corrections: Array  # in 8 bits
    scale: Array

    @staticmethod
    @weights.remembered
    def fitted() -> "Matcher":
        arrays = weights.load("sense-matcher")
        return Matcher(*(arrays[field.name] for field in fields(Matcher)))

    def scores(self, batch: Batch, uses: Array, senses: Array) -> Array:
        uses = uses.reshape(len(uses), -1)
        queries = np.hstack([uses, np.maximum(uses @ self.hidden, 0)]) @ self.for_uses
        places = self.marks[:-1].searchsorted(batch.marks)
        own = self.corrections[places] * (self.scale * (self.marks[places] == batch.marks))[:, None]
        return np.einsum("ij,ij->i", queries[batch.owners], senses.reshape(len(senses), -1) @ self.for_senses + own)

    def evidence(self, batch: Batch, uses: Array, senses: Array) -> dict[str, Array]:
        """From `use_vectors` and `sense_vectors`."""
        cosines = (uses[batch.owners] @ senses.transpose(0, 2, 1)).reshape(len(senses), -1)
        names = ("sentence gloss", "sentence relatives", "word gloss", "word relatives")
        return batch.contrasted({"match": self.scores(batch, uses, senses), **dict(zip(names, cosines.T, strict=True))})


def use_vectors(encoder: Encoder, uses: Sequence[Use]) -> Array:
    """For each use, the vectors of its sentence and of the word there."""
    sentences = defaultdict(list)
    for number, use in enumerate(uses):
        start, end = use.sentence
        if end - start > 3 * _STRIDE:  # too long for the encoder: read it in overlapping stretches
            middle = use.target.start - (use.target.start - start) % _STRIDE
            start, end = max(start, middle - _STRIDE), min(end, max(middle + 2 * _STRIDE, use.target.end))
        sentences[use.target.text, start, end].append(number)
    vectors = np.empty((len(uses), 2, encoder.dimensions), np.float32)
    for (text, start, end), numbers in sentences.items():
        spans = [(uses[number].target.start - start, uses[number].target.end - start) for number in numbers]
        vectors[numbers] = encoder.encode_words(text[start:end], spans)
    return vectors


def sense_vectors(wordnet: WordNet, glosses: Array, synsets: Array) -> Array:
    """For each synset, the vector of its definition and the mean of its neighbours'."""
    distinct, which = np.unique(synsets, return_inverse=True)
    vectors = glosses[distinct].astype(np.float32)[:, None].repeat(2, axis=1)
    for relation in _RELATIONS:
        owners, related = wordnet.related(relation).take(distinct, _FAN)
        met, firsts, sizes = np.unique(owners, return_index=True, return_counts=True)
        vectors[met, 1] += np.add.reduceat(glosses[related].astype(np.float32), firsts) / np.sqrt(sizes)[:, None]
    return unit(vectors)[which]
