"""Which uses a corpus can speak for. The built-in English answers for the rest."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.keyness import Keyness
from glossator.english.frequencies import rate_of
from glossator.grammar.uses import Parser, Use
from glossator.senses.inventory import Inventory
from glossator.senses.profiles import term_of
from glossator.text.stopwords import STOP_WORDS

_LEAST_USES = 10


def speaks_for(parser: Parser, inventory: Inventory, uses: Sequence[Use]) -> Array:
    """It needs some uses of the word. A corpus of one field also needs the sentence to read like its own."""
    corpus = inventory.corpus
    terms = np.array([term_of(corpus, use.lemma) for use in uses])
    counts = np.where(terms >= 0, corpus.counts[terms], 0)
    is_listed = np.array([use.lemma in corpus.wordnet.words for use in uses])
    is_used = counts >= _LEAST_USES
    if inventory.generality < 0.5:
        is_used &= np.array([_log_odds(parser, use) > 0 for use in uses])
    return np.where(is_listed, is_used, counts > 0)


def _log_odds(parser: Parser, use: Use) -> float:
    """That a use and the words around it come from the corpus, against general English, by naive Bayes."""
    tokens = [token.lower() for token in (use.target.word, *use.before, *use.after)]
    words = [token for token in tokens if token.isalpha() and token not in STOP_WORDS]
    counts, rates = np.array(list(map(parser.count, words))), np.array(list(map(rate_of, words)))
    return float(Keyness(parser.corpus).of(counts, rates).sum())
