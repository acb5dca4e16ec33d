"""What the explainer works out once for a corpus."""

from functools import cached_property, lru_cache, partial

import numpy as np

from glossator.base.tables import Array
from glossator.english.tagging import Tagger
from glossator.explaining.classes import UsualClasses
from glossator.explaining.names import NameParser
from glossator.mining.defining.finder import DefinitionFinder
from glossator.mining.heads import mentions
from glossator.mining.hearst import cue_table
from glossator.senses.inventory import Inventory


class Toolkit:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self.corpus, self.wordnet = inventory, inventory.corpus, inventory.wordnet
        self.names, self.tagger = NameParser(self.wordnet), Tagger(self.wordnet)
        self.mentions = lru_cache(2000)(partial(mentions, self.tagger))
        self.term_words = np.append(self.corpus.term_words, np.int32(-1))
        """The WordNet word of each term, and last of no term."""

    @cached_property
    def finder(self) -> DefinitionFinder:
        return DefinitionFinder(self.corpus)

    @cached_property
    def classes(self) -> UsualClasses:
        return UsualClasses(self.inventory)

    @cached_property
    def cues(self) -> Array:
        return cue_table(self.finder.reader.classes)
