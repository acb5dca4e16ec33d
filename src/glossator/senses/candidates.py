"""The senses that WordNet lists for each of some uses."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from glossator.base.tables import Array, offsets_of
from glossator.grammar.uses import Use
from glossator.ranking import Candidates
from glossator.wordnet import WordNet
from glossator.wordnet.morphology import Lemma


class SenseCandidates(Candidates):
    """A use has the senses of each lemma that its form can have, and may have none."""

    def __init__(self, wordnet: WordNet, uses: Sequence[Use]) -> None:
        self.wordnet, self.uses = wordnet, uses
        self.lemmas: list[Lemma] = [(lemma, use.pos) for use in uses for lemma in (use.lemma, *use.other_lemmas)]
        self.lemma_owners = np.arange(len(uses)).repeat([1 + len(use.other_lemmas) for use in uses])
        senses, marks = zip(*(_listed(wordnet, lemma) for lemma in self.lemmas), strict=True)
        self.lemma_sizes = np.array(list(map(len, senses)))
        self.lemma_offsets = offsets_of(self.lemma_sizes)
        super().__init__(np.bincount(self.lemma_owners, self.lemma_sizes))
        self.senses = np.concatenate(senses)
        self.synsets = wordnet.sense_synset[self.senses]
        self.marks = np.concatenate(marks)
        """Checksums of the sense keys, by which fitted weights know a sense in any edition of WordNet."""


@lru_cache(1 << 15)
def _listed(wordnet: WordNet, lemma: Lemma) -> tuple[Array, Array]:
    senses = wordnet.senses(*lemma)
    return senses, np.array([crc32(wordnet.sense_keys[sense].encode()) for sense in senses.tolist()], np.uint32)
