"""What a corpus is about, in a few words that tell a language model which meaning of a term to think of."""

import numpy as np

from glossator.base.tables import top
from glossator.corpus.keyness import Keyness
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus
from glossator.text.stopwords import STOP_WORDS

_TERMS = 6
_CONSIDERED = 60
_PARTS = 50


def field_of(corpus: Corpus) -> str:
    """The key terms that are used all through the corpus."""
    is_word = corpus.kinds & Kind.EMPTY == 0
    scores = np.sqrt(corpus.counts) * Keyness(corpus).terms * is_word
    numbers = [number for number in top(scores, _CONSIDERED).tolist() if _is_plain(corpus.names[number])]
    spread = np.array([_spread(corpus, number) for number in numbers])
    names: dict[str, str] = {}
    for place in np.argsort(-scores[numbers] * spread, kind="stable").tolist():
        name = corpus.names[numbers[place]]
        names.setdefault(name.lower().removesuffix("s"), name)
    return ", ".join(list(names.values())[:_TERMS])


def _is_plain(name: str) -> bool:
    return len(name) > 2 and all(word.isalpha() and word not in STOP_WORDS for word in name.split())


def _spread(corpus: Corpus, number: int) -> float:
    """The share of the corpus's equal parts that use a term."""
    parts = corpus.uses[number].astype(np.int64) * _PARTS // len(corpus.stream)
    return len(np.unique(parts)) / _PARTS
