"""Evidence from the vector spaces: the nearest terms, and how close the term lies to the words about each synset."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from glossator.base.tables import Array, Ragged
from glossator.corpus.browse import neighbours
from glossator.corpus.kinds import Kind
from glossator.corpus.space import unit
from glossator.explaining.clues import Clues, Source, best_columns
from glossator.explaining.pool import Pool
from glossator.explaining.spelling import Speller, shared_letters
from glossator.explaining.subjects import Subject
from glossator.ranking.candidates import best_each
from glossator.results import Neighbour
from glossator.senses.inventory import Inventory

_SHARPNESS = 10.0
_CHILDREN = 16


class Nearness:
    """The cosines of some subjects with every row, in both spaces."""

    def __init__(self, inventory: Inventory, subjects: Sequence[Subject]) -> None:
        self.inventory, self.subjects = inventory, subjects
        corpus = inventory.corpus
        self.tables = [
            space.cosines(np.array([subject.vectors[number] for subject in subjects]))
            for number, space in enumerate(corpus.spaces)
        ]
        for place, subject in enumerate(subjects):
            number, word = subject.term.number, subject.word
            own = [corpus.term_rows[number] if number >= 0 else -1, inventory.word_rows[word] if word >= 0 else -1]
            own += inventory.sense_rows[corpus.wordnet.word_senses[word]].tolist() if word >= 0 else []
            for table in self.tables:
                table[place, [row for row in own if row >= 0]] = 0
        self.both = np.add(*self.tables)
        self.both *= inventory.row_weights
        self.nearest = best_columns(self.both[:, : corpus.known_rows], 100)
        owners, rows, ranks = best_columns(self.both[:, corpus.known_rows :], 16)
        self._jargon = owners, rows + corpus.known_rows, ranks

    def neighbours(self, place: int) -> tuple[Neighbour, ...]:
        """The nearest terms of one subject, whether WordNet has them or not."""
        rows = self._nearest_rows[place]
        return neighbours(self.inventory.corpus, self.subjects[place].term, rows, self.both[place, rows], 8)

    def gist(self, place: int) -> Array:
        """The unit mean of one subject's neighbours, in both spaces side by side."""
        rows = self._nearest_rows[place][:10]
        return unit(np.hstack([space.vectors(rows) for space in self.inventory.corpus.spaces]).sum(axis=0))

    @cached_property
    def _nearest_rows(self) -> Ragged:
        owners, rows, _ = map(np.concatenate, zip(self.nearest, self._jargon, strict=True))
        best, _ = best_each(owners, self.both[owners, rows], 16)
        return Ragged.grouped(owners[best], rows[best], len(self.subjects))

    def clues(self, speller: Speller) -> Clues:
        corpus, known = self.inventory.corpus, self.inventory.corpus.known_rows
        owners, rows, ranks = self.nearest
        weights = self._weights(self.both, owners, rows)
        words = self._words(rows)
        parts = [Clues.of(Source.NEIGHBOUR, owners, np.where(ranks < 32, words, -1), weights)]
        texts = [subject.text for subject in self.subjects]
        endings = shared_letters(texts, owners, corpus.wordnet.words.text, words, last=True)
        parts.append(
            Clues.of(Source.SAME_ENDING, owners, np.where(endings > 2, words, -1), weights**0.5 * (endings - 2) / 4)
        )
        for source, table in zip((Source.POSITIONAL, Source.TOPICAL), self.tables, strict=True):
            owners, rows, _ = best_columns(table[:, :known], 12)
            parts.append(Clues.of(source, owners, self._words(rows), self._weights(table, owners, rows)))
        owners, rows, _ = (column[self._jargon[2] < 8] for column in self._jargon)
        heads = np.array([speller.head_of_term(term) for term in corpus.row_terms[rows].tolist()], int)
        parts.append(Clues.of(Source.JARGON, owners, heads, self.both[owners, rows]))
        return Clues.joined(parts)

    def evidence(self, pool: Pool) -> dict[str, Array]:
        inventory, wordnet = self.inventory, self.inventory.wordnet
        owners, rows, ranks = self.nearest
        levels = np.zeros((3, len(self.subjects)), np.float32)
        for level, rank in zip(levels, (0, 9, 60), strict=True):
            level[owners[ranks == rank]] = self.both[owners[ranks == rank], rows[ranks == rank]]
        evidence = dict(zip(("nearest", "tenth", "sixtieth"), levels[:, pool.owners], strict=True))
        floor, spread = evidence["sixtieth"], evidence["nearest"] - evidence["sixtieth"] + 0.05

        def through(links: tuple[Array, Array], most: int) -> tuple[Array, Array]:
            at, words = wordnet.synset_words.take(links[1], most)
            return links[0][at], words

        bags = {
            "words": wordnet.synset_words.take(pool.synsets),
            "gloss": wordnet.gloss_words.take(pool.synsets, 14),
            "examples": wordnet.example_words.take(pool.synsets, 8),
            "children": through(pool.linked(inventory.down, _CHILDREN), 2),
            "parents": through(pool.linked(inventory.up, 2), 3),
            "derived": pool.derived_words(),
        }
        for name, (at, words) in bags.items():
            kept = words != pool.own_words[at]
            at, words = at[kept], words[kept]
            size = pool.summed(at, np.ones(len(at)))
            found = inventory.word_rows[words] >= 0
            at, words = at[found], words[found]
            cells = pool.owners[at] * self.both.shape[1] + inventory.word_rows[words]
            positional, topical = (table.take(cells) for table in self.tables)
            weights = inventory.rarity[words]
            total = pool.summed(at, weights) + 4
            best = pool.largest(at, positional + topical) / 2
            evidence |= {
                f"{name}.positional": pool.summed(at, weights * positional) / total,
                f"{name}.topical": pool.summed(at, weights * topical) / total,
                f"{name}.best": best,
                f"{name}.standing": (best - floor) / spread,
                f"{name}.found": pool.summed(at, np.ones(len(at))) / (size + 0.5),
            }
            if name in ("words", "gloss", "children"):
                squares = pool.summed(at, np.maximum(positional + topical, 0) ** 3)
                evidence[f"{name}.strong"] = np.cbrt(squares) - 2 * best
                evidence[f"{name}.best_positional"] = pool.largest(at, positional)
                evidence[f"{name}.keyness"] = pool.summed(at, inventory.keyness[words]) / (size + 0.5)
        return evidence

    def _words(self, rows: Array) -> Array:
        """The WordNet word of each row. A name does not speak for the common word that it resembles."""
        corpus = self.inventory.corpus
        terms = corpus.row_terms[rows]
        words = corpus.term_words[terms]
        names = np.flatnonzero(corpus.kinds[terms] & Kind.NAME)
        at, senses = corpus.wordnet.word_senses.take(words[names])
        listed = np.bincount(at, corpus.sense_terms[senses] == terms[names][at], len(names)) > 0
        words[names[~listed]] = -1
        return words

    def _weights(self, table: Array, owners: Array, rows: Array) -> Array:
        cosines = table[owners, rows]
        third = cosines[np.minimum(owners.searchsorted(owners) + 2, owners.searchsorted(owners, "right") - 1)]
        return np.exp(_SHARPNESS * np.minimum(cosines - third, 0.08))
