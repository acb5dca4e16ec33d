"""What WordNet tells of general English, against which a field's words stand out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from glossator.base.tables import Array
from glossator.wordnet import LEXFILES, POS, WordNet

_RUNNING_WORDS = 2.2e6  # about what the glosses, the examples and the tagged text come to


@dataclass(frozen=True)
class English:
    """Each array has an entry a WordNet word, and a last one for word -1, which WordNet lacks."""

    rate: Array
    """Uses in a running word of general text."""
    tags: Array
    senses: Array
    shares: dict[str, Array]
    """Of a word's uses: as each part of speech, as a proper name, and so on."""

    @classmethod
    def of(cls, wordnet: WordNet) -> Self:
        size, synsets = len(wordnet.words) + 1, wordnet.sense_synset

        def summed(weights: Array | None) -> Array:
            return np.bincount(wordnet.sense_word, weights, size)

        def filed(*names: str) -> Array:
            return np.isin(wordnet.synset_lexfile[synsets], [LEXFILES.index(f"noun.{name}") for name in names])

        kinds = {name: wordnet.synset_pos[synsets] == POS.index(name) for name in "nva"} | {
            "capital": wordnet.sense_capital,
            "instance": wordnet.synset_instance[synsets],
            "named": filed("person", "location", "group"),
            "abstract": filed("attribute", "cognition", "quantity", "relation", "time", "Tops"),
            "topical": wordnet.related("topic").lengths[synsets] > 0,
        }
        tags = summed(wordnet.sense_count)
        uses = sum(np.bincount(rows.values, minlength=size) for rows in (wordnet.gloss_words, wordnet.example_words))
        shares = {name: summed(wordnet.sense_prior * flags) for name, flags in kinds.items()}
        return cls((uses + 2 * tags + 1) / _RUNNING_WORDS, tags, summed(None), shares)
