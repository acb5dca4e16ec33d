"""The synsets that jargon is often a kind of, such as "routine" or "protein", as counted among the labelled terms."""

from functools import cached_property

import numpy as np

from glossator.base.tables import Array, top
from glossator.ranking import weights
from glossator.senses.inventory import Inventory

NAME = "explain-classes"
_PROPOSED = 20


class UsualClasses:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory, wordnet, stored = inventory, inventory.wordnet, weights.load(NAME)
        senses = np.array([wordnet.sense_keys.find(key) for key in stored["keys"].tolist()], int)
        synsets, size = wordnet.sense_synset[senses[senses >= 0]], len(wordnet.synset_pos)
        self.fields = np.bincount(synsets, stored["fields"][senses >= 0], size)
        """For each synset, the fields in which it explains some term."""
        self.terms = np.bincount(synsets, stored["terms"][senses >= 0], size)
        self.common = np.flatnonzero(self.fields > 1)

    @cached_property
    def typical(self) -> Array:
        """The common classes whose words and glosses are most typical of this corpus."""
        wordnet, keyness = self._inventory.wordnet, self._inventory.keyness
        scores = np.log(self.fields[self.common])
        for table in (wordnet.synset_words, wordnet.gloss_words):
            at, words = table.take(self.common)
            scores += np.bincount(at, keyness[words], len(scores)) / (table.lengths[self.common] + 1)
        return self.common[top(scores, _PROPOSED)]
