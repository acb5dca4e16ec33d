"""How common words are in general English, from the `wordfreq` package. A rate is uses in a running word."""

from functools import cache

import numpy as np

from glossator.base import store
from glossator.base.tables import Array, Strings
from glossator.wordnet import WordNet

RAREST = 1e-8
"""The rate of a word that is not listed."""
_PHRASE_SHARE = 0.02  # of the uses of a phrase's rarest word


def rates_of(words: Strings) -> Array:
    """For each of some searchable strings; 0 for those that are not listed, as none with a capital is."""
    listed, rates = _table()
    return np.append(rates, np.float32(0))[listed.find_all(words)]


def rate_of(word: str) -> float:
    """Of one word in lower case."""
    listed, rates = _table()
    number = listed.find(word)
    return rates.item(number) if number >= 0 else RAREST


def word_rates(wordnet: WordNet) -> Array:
    """For each of WordNet's words and phrases, uninflected."""

    def make() -> store.Stored:
        rates = rates_of(wordnet.words)
        for number, word in enumerate(wordnet.words.tolist()):
            if len(parts := word.replace("-", " ").split()) > 1:
                rates[number] = _PHRASE_SHARE * min(map(rate_of, parts))
        return store.Stored({}, {"rates": np.maximum(rates, RAREST)})

    return store.cached(f"word-rates-{wordnet.fingerprint}", make).arrays["rates"]


@cache
def _table() -> tuple[Strings, Array]:
    """Mapped from the cache, since `wordfreq` takes half a second to load. Its data is final since version 3.1."""

    def make() -> store.Stored:
        import wordfreq

        rates = wordfreq.get_frequency_dict("en", "large")
        words = Strings.of(rates, searchable=True)
        return store.Stored({}, words.arrays("words") | {"rates": np.array(list(rates.values()), np.float32)})

    arrays = store.cached("english-rates", make).arrays
    return Strings.stored(arrays, "words"), arrays["rates"]
