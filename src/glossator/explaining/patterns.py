"""Evidence from the words right around the uses: telling patterns (Hearst 1992), collocates, and signs of grammar."""

from collections.abc import Iterator, Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.corpus.kinds import Kind
from glossator.corpus.stream import SENTENCE_END
from glossator.english.tagging import Tagger
from glossator.explaining.clues import Clues, Source
from glossator.explaining.subjects import Subject
from glossator.grammar.uses import Passage
from glossator.ranking.candidates import best_each
from glossator.senses.inventory import Inventory
from glossator.wordnet import POS

_CUES = {
    "be": "is are was were",
    "a": "a an",
    "the": "the this each every its their his her any",
    "and": "and /",
    "or": "or",
    "comma": ",",
    "open": "(",
    "other": "other similar related",
    "such": "such known",
    "as": "as",
    "including": "including like especially called termed namely e.g.",
    "to": "to can will should must may not would could cannot",
    "very": "very more most so too quite rather less highly relatively",
    "of": "of in for with by on from",
}
_BITS = {name: 1 << bit for bit, name in enumerate([*_CUES, "content", "noun"])}
_GRAMMAR = [
    (-1, "a"),
    (-1, "the"),
    (-1, "to"),
    (-1, "very"),
    (-1, "be"),
    (-1, "of"),
    (1, "the"),
    (1, "of"),
    (1, "be"),
    (1, "noun"),
]


class Patterns:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, corpus = inventory, inventory.corpus
        self._words = np.append(corpus.term_words, np.int32(-1))
        self._tagger = Tagger(corpus.wordnet)
        content = np.append(corpus.kinds & Kind.EMPTY == 0, True)
        self._cues = content * np.uint16(_BITS["content"])
        self._cues[content & ((inventory.pos_shares[self._words, 0] > 0.3) | (self._words < 0))] |= _BITS["noun"]
        for name, words in _CUES.items():
            self._cues[[term for term in map(corpus.keys.find, words.split()) if term >= 0]] = _BITS[name]

    def read(self, subjects: Sequence[Subject]) -> tuple[Clues, dict[str, Array]]:
        """The clues, and columns with a number for each subject."""
        corpus = self.inventory.corpus
        sizes = np.array([len(subject.forms) for subject in subjects])
        owners = np.arange(len(subjects)).repeat(sizes)
        terms = corpus.terms_of(np.concatenate([subject.forms for subject in subjects]).T)
        cues = self._cues[terms]

        def at(offset: int, *names: str) -> Array:
            return cues[REACH + offset - (offset > 0)] & sum(_BITS[name] for name in names) > 0

        def term(offset: int, uses: Array) -> tuple[Array, Array]:
            return owners[uses], terms[REACH + offset - (offset > 0), uses]

        def noun_from(offset: int, uses: Array) -> Iterator[tuple[Array, Array]]:
            """The last noun of the content words that start at `offset`."""
            for place in range(offset, offset + 3):
                uses = uses & at(place, "content")
                yield term(place, uses & at(place, "noun") & ~at(place + 1, "noun"))

        alone = ~at(1, "noun")
        found = {
            Source.CLASS: [
                *noun_from(3, at(1, "be", "comma", "open") & at(2, "a")),
                *noun_from(3, at(1, "and", "or") & at(2, "other")),
                *noun_from(4, at(1, "comma") & at(2, "and", "or") & at(3, "other")),
                *(term(-3 - n, at(-1 - n, "as") & at(-2 - n, "such") & at(-3 - n, "noun")) for n in (0, 1)),
                term(-4, at(-1, "as") & at(-2, "such") & at(-3, "comma") & at(-4, "noun")),
                term(-2, at(-1, "including") & at(-2, "noun")),
                term(-3, at(-1, "including") & at(-2, "comma", "open") & at(-3, "noun")),
                term(-3, at(-1, "a", "the") & at(-2, "including") & at(-3, "noun")),
            ],
            Source.LISTED: [
                term(2, at(1, "and", "comma") & at(2, "content") & ~at(3, "noun")),
                term(-2, at(-1, "and", "comma") & at(-2, "content")),
                term(3, at(1, "comma") & at(2, "and") & at(3, "content")),
                term(-3, at(-1, "and") & at(-2, "comma") & at(-3, "content")),
            ],
            Source.ALIAS: [
                term(2, at(1, "or", "open") & at(2, "content")),
                term(-2, at(-1, "or", "open") & at(-2, "content")),
                term(3, at(1, "open", "comma") & at(2, "or") & at(3, "content") & alone),
            ],
            Source.BEFORE: [term(-1, at(-1, "content"))],
            Source.AFTER: [term(1, at(1, "content"))],
        }
        parts = []
        for source, pairs in found.items():
            whose, which = map(np.concatenate, zip(*pairs, strict=True))
            parts.append(self._counted(source, whose, which, sizes, 6))
        near = cues & _BITS["content"] > 0
        parts.append(
            self._counted(Source.AROUND, np.broadcast_to(owners, near.shape)[near], terms[near], sizes * 2 * REACH, 16)
        )
        shares = {f"{name}{offset:+}": at(offset, name) for offset, name in _GRAMMAR}
        shares["fragment"] = np.minimum(terms[REACH - 1], terms[REACH]) <= SENTENCE_END
        columns = {
            name: np.sqrt(np.bincount(owners, share, len(sizes)) / (sizes + 1)) for name, share in shares.items()
        }
        return Clues.joined(parts), columns

    def tagged(self, subjects: Sequence[Subject]) -> Array:
        """For each subject and part of speech, the share of the user's sentences in which it is tagged so."""
        shares = np.zeros((len(subjects), len(POS)), np.float32)
        for own, subject in zip(shares, subjects, strict=True):
            for one in subject.given:
                around = Passage(one.text).around(one.start, one.end)
                own[POS.index(self._tagger.pos(one.text[one.start : one.end], *around))] += 1 / len(subject.given)
        return shares

    def _counted(self, source: Source, owners: Array, terms: Array, slots: Array, most: int) -> Clues:
        """Words weigh by how often they were met, and by how far that is above chance."""
        known = self._words[terms] >= 0
        keys, counts = np.unique(owners[known] << 32 | terms[known], return_counts=True)
        owners, terms = keys >> 32, keys & 0xFFFFFFFF
        corpus = self.inventory.corpus
        excess = np.log(counts / slots[owners] * len(corpus.stream) / (corpus.counts[terms] + 5))
        weights = np.log1p(counts) * np.maximum(excess, 0) / 4
        if source == Source.CLASS:
            weights = np.log1p(counts) * (0.5 + np.maximum(excess, 0) / 8)
        best, _ = best_each(owners, weights, most)
        best = best[weights[best] > 0]
        return Clues.of(source, owners[best], self._words[terms[best]], weights[best])
