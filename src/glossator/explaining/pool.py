"""The candidate synsets of a batch of subjects, in flat arrays, and the sums that evidence is made of."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from glossator.base.tables import Array, Ragged
from glossator.explaining.subjects import Subject
from glossator.senses.inventory import Inventory
from glossator.wordnet import POS


class Pool:
    """Candidate n is `synsets[n]` for subject `owners[n]`. They are sorted by owner."""

    def __init__(self, inventory: Inventory, subjects: Sequence[Subject], owners: Array, synsets: Array) -> None:
        self.inventory, self.subjects, wordnet = inventory, subjects, inventory.wordnet
        self._size = len(wordnet.synset_pos)
        self.erased = np.array([subject.erased for subject in subjects])
        wanted = np.array([POS.find(subject.pos or "?") for subject in subjects])[owners]
        kept = self.exists(owners, synsets) & ((wanted < 0) | (wanted == wordnet.synset_pos[synsets]))
        self._keys = np.unique(owners[kept] * self._size + synsets[kept])
        self.owners, self.synsets = np.divmod(self._keys, self._size)
        self.offsets = self.owners.searchsorted(np.arange(len(subjects) + 1))
        self.own_words = np.array([subject.word for subject in subjects])[self.owners]

    def __len__(self) -> int:
        return len(self._keys)

    def exists(self, owners: Array, synsets: Array) -> Array:
        return exists(self.inventory, self.erased[owners], synsets)

    def place(self, owners: Array, synsets: Array) -> Array:
        """The number of each candidate; for a synset that is none, the length of the pool."""
        keys = owners * self._size + synsets
        places = self._keys.searchsorted(keys)
        return np.where(np.append(self._keys, -1)[places] == keys, places, len(self))

    def linked(self, relation: Ragged, most: int | None = None) -> tuple[Array, Array]:
        """(candidate, related synset)."""
        at, synsets = relation.take(self.synsets, most)
        kept = self.exists(self.owners[at], synsets)
        return at[kept], synsets[kept]

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """(child, parent) among the candidates. Adjectives and verbs that are similar count as both."""
        children, synsets = self.inventory.up.take(self.synsets)
        parents = self.place(self.owners[children], synsets)
        return children[parents < len(self)], parents[parents < len(self)]

    @cached_property
    def senses(self) -> tuple[Array, Array]:
        """(candidate, sense), less those of the subject's own word."""
        wordnet = self.inventory.wordnet
        at, senses = wordnet.synset_senses.take(self.synsets)
        kept = wordnet.sense_word[senses] != self.own_words[at]
        return at[kept], senses[kept]

    def derived_words(self) -> tuple[Array, Array]:
        """(candidate, word) for the words that are derived from a candidate's, or the other way round."""
        at, senses = self.senses
        links, others = self.inventory.wordnet.derived.take(senses, 3)
        return at[links], self.inventory.wordnet.sense_word[others]

    def summed(self, at: Array, values: Array) -> Array:
        return np.bincount(at, values, len(self) + 1)[:-1]

    def largest(self, at: Array, values: Array) -> Array:
        """At least 0."""
        result = np.zeros(len(self) + 1, values.dtype)
        np.maximum.at(result, at, values)
        return result[:-1]

    def from_children(self, values: Array) -> Array:
        return self.summed(self.edges[1], values[self.edges[0]])

    def best_child(self, values: Array) -> Array:
        return self.largest(self.edges[1], values[self.edges[0]])

    def best_parent(self, values: Array) -> Array:
        return self.largest(self.edges[0], values[self.edges[1]])

    def share_of(self, groups: Array, values: Array) -> Array:
        """The part of its subject's values that lies in each candidate's group, numbered below 64."""
        keys = self.owners * 64 + groups
        return np.bincount(keys, values)[keys] / (np.bincount(self.owners, values)[self.owners] + 1e-6)

    def behind_best(self, values: Array) -> Array:
        """Each value less the highest of its subject."""
        best = np.full(len(self.subjects), -np.inf, values.dtype)
        np.maximum.at(best, self.owners, values)
        return values - best[self.owners]


def exists(inventory: Inventory, erased: Array, synsets: Array) -> Array:
    """A synset whose only word is erased takes no part at all."""
    words = inventory.wordnet.synset_words
    return (words.lengths[synsets] > 1) | (words.values[words.offsets[synsets]] != erased)
