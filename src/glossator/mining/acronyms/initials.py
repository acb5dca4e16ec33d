"""For an acronym that is never spelt out: a phrase with its initials that keeps it company."""

from collections import defaultdict

import numpy as np

from glossator.base.tables import Array, spans
from glossator.corpus.view import Corpus
from glossator.mining.acronyms.alignment import words_of
from glossator.mining.acronyms.sites import initials_at
from glossator.text.stopwords import STOP_WORDS

_MOST_SEARCHED = 40
_NEAR = 250  # tokens
_FEWEST = 2  # settings
_CONFIDENCE = 0.8


def name_with_initials(corpus: Corpus, short: str, uses: Array) -> tuple[str, float, Array] | None:
    """The phrase, its confidence and its positions. One title or joke is too little: it recurs in other words."""
    if not (len(uses) and short.isascii() and short.isalpha() and short.isupper() and len(short) > 2):
        return None
    if len(short) > 3 and short.lower() in corpus.wordnet.words:
        return None
    found = _phrases(corpus, short.lower(), uses)
    for text in sorted(found, key=lambda text: -len(found[text])):
        starts, words = np.array(found[text]), words_of(text)
        settings = corpus.stream.at(np.c_[starts - 1, starts + len(text.split())])
        if len(np.unique(settings, axis=0)) < _FEWEST:
            continue
        if all(word.istitle() for word in words) or _keeps_to(corpus, corpus.keys.find(text.lower()), uses):
            return text, _CONFIDENCE, starts
    return None


def _phrases(corpus: Corpus, letters: str, uses: Array) -> dict[str, list[int]]:
    """The phrases near some of the uses that have these initials, with their positions."""
    some = uses[np.unique(np.arange(_MOST_SEARCHED) * len(uses) // _MOST_SEARCHED)]
    firsts = np.maximum(some - _NEAR, np.r_[0, some[:-1] + _NEAR])
    positions = spans(firsts, some + _NEAR - firsts)[1]
    initials = initials_at(corpus, positions)
    starts = np.flatnonzero(initials == ord(letters[0]))
    rows = initials.take(starts[:, None] + np.arange(len(letters)), mode="clip")
    fits = np.isin(rows, list(letters.encode()), kind="table").cumprod(axis=1) & (rows == ord(letters[-1]))
    found = defaultdict(list)
    for row, spare in zip(*np.nonzero(fits[:, len(letters) - 2 :]), strict=True):  # a hyphen may join two words
        start = positions.item(starts[row])
        forms = corpus.stream.between(start, start + len(letters) - 1 + spare)
        text = " ".join(corpus.forms[form] for form in forms.tolist())
        words = text.lower().replace("-", " ").split()
        is_plain = all(word.isalpha() and word not in STOP_WORDS and word != letters for word in words)
        if is_plain and "".join(word[0] for word in words) == letters:
            found[text].append(start)
    return found


def _keeps_to(corpus: Corpus, phrase: int, uses: Array) -> bool:
    """Whether most uses of a phrase are near those of the acronym, and far more than chance would have it."""
    if phrase < 0:
        return False
    positions = corpus.uses[phrase]
    later = uses.searchsorted(positions)
    gaps = np.abs(uses.take([later - 1, later], mode="clip") - positions).min(axis=0)
    chance = np.minimum(np.diff(uses), 2 * _NEAR).sum() / len(corpus.stream)
    return bool(np.mean(gaps < _NEAR) >= max(0.6, 5 * chance))
