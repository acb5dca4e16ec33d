"""What the corpus's counts of word pairs say of a place in a sentence."""

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.corpus.stream import SENTENCE_END
from glossator.corpus.view import Corpus, Pairs
from glossator.grammar.surroundings import SLOTS
from glossator.substituting.vocabulary import Vocabulary

_PROPOSALS, _COMMON = 30, 5000


def pair_counts(pairs: Pairs, firsts: Array, seconds: Array) -> Array:
    """A binary search in many rows at once. Forms outside the lexicon give 0."""
    firsts, seconds = np.broadcast_arrays(firsts, seconds)
    counts, inside = np.zeros(firsts.shape, np.float32), (firsts >= 0) & (firsts < len(pairs)) & (seconds >= 0)
    firsts, wanted = firsts[inside], seconds[inside].astype(np.int32)
    at = pairs.offsets[firsts]
    sizes = pairs.offsets[firsts + 1] - at
    if not sizes.any():
        return counts
    filled = sizes > 0
    for _ in range(int(sizes.max()).bit_length()):
        halves = sizes >> 1
        at += halves * (pairs.values.take(at + halves, mode="clip") <= wanted)
        sizes -= halves
    counts[inside] = pairs.counts.take(at, mode="clip") * (filled & (pairs.values.take(at, mode="clip") == wanted))
    return counts


def information(corpus: Corpus, firsts: Array, seconds: Array) -> tuple[Array, Array]:
    """Pointwise mutual information, drawn towards 0 where the corpus could not have shown the pair; and the counts."""
    counts = pair_counts(corpus.pairs(1), firsts, seconds)
    expected = lexicon_counts(corpus, firsts) * lexicon_counts(corpus, seconds) / len(corpus.stream)
    return np.log((counts + 1) / (expected + 1)), counts


def lexicon_counts(corpus: Corpus, forms: Array) -> Array:
    """0 outside the lexicon."""
    return ((forms >= 0) & (forms < corpus.lexicon_size)) * corpus.form_counts[forms].astype(np.float32)


def between(vocabulary: Vocabulary, forms: Array, pos: str) -> Array:
    """The entries that the corpus would put in the middle of a window of forms."""
    corpus = vocabulary.corpus
    common = np.arange(min(corpus.lexicon_size, _COMMON))
    counts = corpus.form_counts[common] + 1.0
    scores = 0.7 * np.log(counts)
    for slot, place in SLOTS.items():
        near, distance = np.array(forms[place] or SENTENCE_END), 1 + slot.startswith("far")
        pairs = pair_counts(corpus.pairs(distance), *((common, near) if place >= REACH else (near, common)))
        scores += np.log((pairs + 1) / (counts * pairs.sum() / counts.sum() + 1))
    terms = corpus.terms_of(np.argsort(-scores, kind="stable")[: 10 * _PROPOSALS])
    entries = vocabulary.of_terms(terms[(terms >= 0) & (corpus.kinds[terms] == 0)])
    return entries[vocabulary.usual(entries, pos)][:_PROPOSALS]
