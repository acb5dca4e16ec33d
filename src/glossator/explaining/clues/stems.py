"""Words that the subject is derived from, or that it is short for."""

from bisect import bisect_left
from collections.abc import Iterator

from glossator.base.tables import top
from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source

_SUFFIXES = (
    "ness ity ation ion ment er or ist ism able ible ical ic al ous ive ly ally ed ing ize ise ance ence y ful less"
)
_ENDINGS = ("", "e", "y", "ate", "is", "ic", "ism", "ion")


@source("spelt like", in_glosses=True)
def stem(batch: SubjectBatch) -> Clues:
    rows: list[tuple[int, int, float]] = []
    for owner, text in enumerate(batch.texts):
        if text.isalpha() and not text.isupper():
            rows += [(owner, batch.wordnet.words.find(other), 1.0) for other in _stems(text.lower())]
            rows += [(owner, word, 0.6) for word in _completions(batch, text.lower())]
    return Clues.of(rows)


def _stems(word: str) -> Iterator[str]:
    for suffix in _SUFFIXES.split():
        if word.endswith(suffix) and len(root := word.removesuffix(suffix)) > 2:
            guesses = {root + ending for ending in _ENDINGS} | {root[:-1] + "y", root[:-2] + "le", root[:-1]}
            yield from sorted(guess for guess in guesses if len(guess) > 3)


def _completions(batch: SubjectBatch, word: str) -> list[int]:
    """The corpus's commonest words that start so: "configuration" for "config"."""
    if len(word) <= 3:
        return []
    words = batch.wordnet.words
    first, end = (bisect_left(words, word + last, hi=len(words)) for last in ("", "~"))
    counts = batch.inventory.word_counts[first:end]
    return [first + place for place in top(counts, 3).tolist() if counts[place]]
