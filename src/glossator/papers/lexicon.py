"""The lexicon of conceptual units (Means et al. 2004, section 2): the commonest forms, then the frequent phrases."""

from collections.abc import Sequence

import numpy as np

from glossator.base.kernels import Kernel
from glossator.base.tables import Array
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus

_SCATTER = 0x9E3779B1


class Lexicon:
    """Unit u is form u while u < `words`. Punctuation keeps its numbers among the forms, but is no word."""

    def __init__(self, corpus: Corpus) -> None:
        kept = corpus.arrays["unit_whole_counts"] >= corpus.facts["floors"]["unit"]
        self.words = corpus.lexicon_size
        self.is_word = corpus.kinds[corpus.form_terms[: self.words]] & Kind.MARK == 0
        self.phrases = [tuple(filter(None, row)) for row in corpus.arrays["unit_forms"][kept].tolist()]
        self.phrase_uses = corpus.arrays["unit_counts"][kept].astype(np.int64)
        self.longest: int = corpus.arrays["unit_forms"].shape[1]
        self._numbers = {phrase: number for number, phrase in enumerate(self.phrases, self.words)}
        self._trie = _trie(self.phrases)

    def number(self, forms: Sequence[int]) -> int:
        """The unit that consists of these forms, or -1."""
        if len(forms) == 1:
            return forms[0] if 0 <= forms[0] < self.words and self.is_word[forms[0]] else -1
        return self._numbers.get(tuple(forms), -1)

    def find_phrases(self, tokens: Array) -> tuple[Array, Array, Array]:
        """Every use of a phrase, also inside a longer one: its place among `phrases`, its start and its end."""
        found: tuple[Array, Array, Array] = _matches(tokens, *self._trie, self.words, self.longest)
        return found


def _trie(phrases: Sequence[tuple[int, ...]]) -> tuple[Array, Array]:
    """An open hash table of node << 16 | form, and the phrase that ends in each slot.

    A phrase's first node is its first form; each later node is 65,536 + the slot of the step that led to it.
    """
    size = 4 << sum(len(phrase) - 1 for phrase in phrases).bit_length()
    slots: dict[int, int] = {}
    ending = np.full(size, -1, np.int32)
    for number, (node, *rest) in enumerate(phrases):
        for form in rest:
            key = node << 16 | form
            slot = key * _SCATTER >> 24 & size - 1
            while slots.setdefault(slot, key) != key:
                slot = slot + 1 & size - 1
            node = slot + 0x10000
        ending[node - 0x10000] = number
    keys = np.zeros(size, np.int64)
    keys[list(slots)] = list(slots.values())
    return keys, ending


@Kernel
def _matches(tokens: Array, keys: Array, ending: Array, words: int, longest: int) -> tuple[Array, Array, Array]:
    found = np.empty((3, len(tokens) * longest), np.int32)
    count, mask = 0, len(keys) - 1
    for start in range(len(tokens)):
        node = np.int64(tokens[start])
        for at in range(start + 1, len(tokens) if 0 < node < words else 0):
            key = node << 16 | np.int64(tokens[at])
            slot = key * _SCATTER >> 24 & mask
            while keys[slot] != key and keys[slot]:
                slot = slot + 1 & mask
            if keys[slot] != key or tokens[at] >= words:
                break
            node = slot + 0x10000
            found[0, count], found[1, count], found[2, count] = ending[slot], start, at + 1
            count += ending[slot] >= 0
    return found[0, :count], found[1, :count], found[2, :count]
