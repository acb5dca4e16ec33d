"""What speaks for or against taking one term for another."""

import re

import numpy as np

from glossator.corpus.lookup import Term
from glossator.corpus.vectors import vectors_of
from glossator.corpus.view import Corpus
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import WordNet

_LEAST_OWN = 0.7
_MOST_CONTRASTS = 0.01  # for each use of the rarer term
_JOINING = ("and", "or", "nor", ",", "/", "&", "vs", "vs.", "versus", "than", "to", "from", "not", "into")


def closeness(corpus: Corpus, one: Term, other: Term) -> tuple[float, ...]:
    """The cosines in the positional and the topical space."""
    return tuple(float(pair[0] @ pair[1]) for pair in vectors_of(corpus, [one, other]))


def shared_synsets(wordnet: WordNet, one: str, other: str) -> set[int]:
    ones, others = (set(wordnet.sense_synset[wordnet.senses(word)].tolist()) for word in (one, other))
    return ones & others


def is_distinct(corpus: Corpus, acronym: str) -> bool:
    """Whether an engine, blind to case and plural endings, would mostly find the acronym. Not so for CAN or IDS."""
    lower, letters = acronym.lower(), acronym.removesuffix("s")
    if lower in STOP_WORDS:
        return False
    stem = lower.removesuffix("s")
    own = _uses(corpus, {letters, letters + "s"})
    is_word = lower in corpus.wordnet.words or stem in corpus.wordnet.words or stem != letters.lower()
    others = {lower, lower.capitalize(), stem, stem + "s", stem.upper()} - {letters, letters + "s"}
    return not is_word or own >= _LEAST_OWN * (own + _uses(corpus, others))


def is_contrasted(corpus: Corpus, one: Term, other: Term, excused: int = 0) -> bool:
    """Whether two terms are antonyms, or are listed together as siblings are more than `excused` times."""
    word, opposite = (corpus.wordnet.words.find(term.text) for term in (one, other))
    if word >= 0 and opposite in corpus.wordnet.antonyms[word]:
        return True
    joining = corpus.forms_of(_JOINING)
    count = 0
    for first, second in ((one, other), (other, one)):
        ends = first.positions + first.length
        ends = ends[np.isin(corpus.stream.at(ends), joining)]
        count += int(np.count_nonzero(np.isin(ends + 1, second.positions) | np.isin(ends + 2, second.positions)))
        count += _uses(corpus, {f"{first.text}/{second.text}"})
    return count - excused > _MOST_CONTRASTS * min(one.count, other.count)


def words_in(text: str) -> tuple[str, ...]:
    """As a search engine parts them."""
    return tuple(re.findall(r"[^\W_]+", text.lower()))


def _uses(corpus: Corpus, words: set[str]) -> int:
    return int(corpus.form_counts[corpus.forms_of(words)].sum())
