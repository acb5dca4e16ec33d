"""Everything that can be a substitute: WordNet's words, and after them the corpus's terms that WordNet lacks."""

from functools import cached_property, lru_cache

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.kinds import Kind
from glossator.corpus.space import unit
from glossator.english.inflection import Inflector
from glossator.grammar.uses import Parser
from glossator.wordnet.names import POS

_SEARCHED = {"n": 9000, "v": 3000, "a": 4000, "r": 1200}  # the commonest terms, among which neighbours are sought
_LEADING = 192  # dimensions of each space that serve for that


class Vocabulary:
    """An *entry* is a number in this list."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.corpus, self.wordnet, self.vectors = parser.corpus, parser.corpus.wordnet, parser.vectors
        self._forms = {form: n for n, form in enumerate(self.corpus.forms.tolist(self.corpus.lexicon_size))}
        self.listed = len(self.wordnet.words)
        # In a tiny corpus, every word would look commoner than any that the rankers have seen.
        self.millions: float = max(self.corpus.facts["words"] / 1e6, 3)
        self.size = self.listed + len(self.corpus.counts)
        self.terms = np.concatenate([self.corpus.word_terms, np.arange(len(self.corpus.counts), dtype=np.int32)])
        self._weights = self.wordnet.stored.arrays["word_weights"]
        self._names = np.ones(self.listed, bool)
        self._names[self.wordnet.sense_word[~self.wordnet.sense_capital]] = False
        self._inflector = Inflector(self.wordnet, parser.count)
        self.lemma = lru_cache(1 << 17)(self._lemma)
        self.inflected = lru_cache(1 << 17)(self._inflected)
        self.countable = lru_cache(1 << 17)(self._inflector.countable)
        self._searched = lru_cache(None)(self._commonest)

    def of_terms(self, terms: Array) -> Array:
        words = self.corpus.term_words[terms]
        return np.where(words >= 0, words, self.listed + terms)

    def weights(self, entries: Array) -> Array:
        """How common each is in each part of speech. A word or pair that WordNet lacks is taken for a noun."""
        weights = self._weights.take(entries, axis=0, mode="clip")
        unlisted = entries >= self.listed
        terms = entries[unlisted] - self.listed
        weights[unlisted] = 0
        weights[unlisted, 0] = (self.corpus.kinds[terms] & (Kind.EMPTY | Kind.NAME) == 0) & (
            self.corpus.lengths[terms] < 3
        )
        return weights

    def usual(self, entries: Array, pos: str) -> Array:
        """Whether each is often of this part of speech."""
        weights = self.weights(entries)
        return weights[:, POS.index(pos)] > 0.1 * weights.max(axis=1)

    def counts(self, entries: Array) -> Array:
        terms = self.terms[entries]
        return np.where(terms >= 0, self.corpus.counts[terms], 0)

    def rows(self, entries: Array) -> Array:
        return self.vectors.rows(self.terms[entries])

    def nearest(self, vectors: Array, pos: str, count: int) -> Array:
        """For each pair of positional and topical vectors, the entries of this part of speech nearest to both."""
        entries, matrix = self._searched(pos)
        if len(entries) <= count:
            return np.tile(entries, (len(vectors), 1))
        return entries[
            np.argpartition(vectors[..., :_LEADING].reshape(len(vectors), -1) @ matrix.T, -count)[:, -count:]
        ]

    @cached_property
    def _by_count(self) -> Array:
        terms = self.corpus.row_terms
        terms = terms[self.corpus.kinds[terms] & Kind.NAME == 0]
        return self.of_terms(terms[np.argsort(-self.corpus.counts[terms], kind="stable")])

    def _commonest(self, pos: str) -> tuple[Array, Array]:
        entries = self._by_count[self.usual(self._by_count, pos)][: _SEARCHED[pos]]
        return entries, np.hstack(
            [unit(space.steps[self.rows(entries), :_LEADING].astype(np.float32)) for space in self.corpus.spaces]
        )

    def _lemma(self, entry: int) -> str:
        """With the capitals that it usually has."""
        if entry >= self.listed:
            return self.corpus.names[entry - self.listed]
        if self._names.item(entry):
            return self.wordnet.spelling(int(self.wordnet.word_senses[entry][0]))
        return self.wordnet.words[entry]

    def _inflected(self, entry: int, pos: str, inflection: str) -> tuple[str, int, int]:
        """The text, and the forms of its first and last words."""
        text = self._inflector(self.lemma(entry), pos, inflection)
        return text, *self.ends(text)

    def ends(self, text: str) -> tuple[int, int]:
        """The forms of a text's first and last words; -1 outside the lexicon."""
        words = text.split(" ")
        return self._forms.get(words[0], -1), self._forms.get(words[-1], -1)
