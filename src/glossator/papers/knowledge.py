"""The knowledge bases between conceptual units and the words around them (Means et al. 2004, section 3)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from glossator.base.tables import Array
from glossator.corpus.view import Corpus
from glossator.papers.lexicon import Lexicon
from glossator.papers.windows import NO_WORD, PLACES, count_around


def strengths(pairs: Array, targets: Array, threshold: float) -> Array:
    """W = log2(p(source | target) / T1), where p = c(source, target) / c(target); 0 unless p exceeds T1."""
    return np.log2(np.maximum(pairs / (threshold * np.maximum(targets, 1)), 1), dtype=np.float32)


@dataclass(frozen=True)
class Knowledge:
    """All eight knowledge bases. Region word `k * words + f` is form f at the k-th of PLACES."""

    to_words: sparse.csr_array  # unit -> region word
    to_units: sparse.csr_array  # region word -> unit
    postwords: int  # the items in the postword knowledge base of section 2
    positions: Array  # of one use of each phrase

    @classmethod
    def of(cls, corpus: Corpus, lexicon: Lexicon, floor: int, threshold: float) -> "Knowledge":
        words = lexicon.words
        counts, phrases_inside, positions = _counts(corpus, lexicon, floor)
        units, around = np.arange(counts.shape[0], dtype=np.int32).repeat(np.diff(counts.indptr)), counts.indices
        uses, inside = corpus.form_counts[:words], corpus.form_counts_inside
        unit_uses = np.concatenate([uses, lexicon.phrase_uses])
        unit_inside = np.concatenate([inside, phrases_inside])
        # Equation 1 leaves out the uses of a target that follow punctuation, where no source can stand just before it.
        word_totals = np.concatenate([inside if place == 1 else uses for place in PLACES])[around]
        unit_totals = np.where(around // words == PLACES.index(-1), unit_inside[units], unit_uses[units])
        to_words, to_units = (_weighed(counts, totals, threshold) for totals in (word_totals, unit_totals))
        postwords = np.count_nonzero(to_words.indices[: to_words.indptr[words]] // words == PLACES.index(1))
        return cls(to_words, to_units.T.tocsr(), int(postwords), positions)

    def sizes(self) -> dict[str, int]:
        """Table 5: the items in each knowledge base."""
        words = self.to_words.shape[1] // len(PLACES)
        outgoing = np.bincount(self.to_words.indices // words, minlength=len(PLACES)).tolist()
        incoming = np.diff(self.to_units.indptr[::words]).tolist()
        return {
            **{f"Y to X{place:+}": size for place, size in zip(PLACES, outgoing, strict=True)},
            **{f"X{place:+} to Y": size for place, size in zip(PLACES, incoming, strict=True)},
        }


def _counts(corpus: Corpus, lexicon: Lexicon, floor: int) -> tuple[sparse.csr_array, Array, Array]:
    """Unit by region word; each phrase's uses that do not follow punctuation; and the position of one.

    The model has the counts of single words. Those of phrases take a pass over the text.
    """
    words, is_word = lexicon.words, lexicon.is_word
    after = {}
    for distance in (1, 2):
        pairs = corpus.pairs(distance)
        kept = (pairs.counts >= floor) & is_word[pairs.values] & is_word.repeat(pairs.lengths)
        entries = (pairs.counts * kept).astype(np.float32), pairs.values.astype(np.int32), pairs.offsets.copy()
        after[distance] = sparse.csr_array(entries, (words, words))
        after[distance].eliminate_zeros()
    singles = sparse.hstack([after[place] if place > 0 else after[-place].T.tocsr() for place in PLACES], format="csr")
    columns = np.append(np.where(is_word, np.arange(words), NO_WORD), NO_WORD).astype(np.uint16)
    is_mark, inside = np.append(~is_word, False), np.zeros(len(lexicon.phrases), np.int64)

    def find(tokens: Array) -> tuple[Array, Array, Array]:
        rows, starts, ends = lexicon.find_phrases(tokens)
        inside[:] += np.bincount(rows[~is_mark.take(tokens[starts - 1], mode="clip")], minlength=len(inside))
        return rows, starts, ends

    uses = lexicon.phrase_uses
    phrases, positions = count_around(corpus.stream, find, uses, columns, words, by_place=True, floor=floor)
    return sparse.vstack([singles, phrases], format="csr"), inside, positions


def _weighed(counts: sparse.csr_array, targets: Array, threshold: float) -> sparse.csr_array:
    weights = counts.copy()
    weights.data = strengths(counts.data, targets, threshold)
    weights.eliminate_zeros()
    return weights
