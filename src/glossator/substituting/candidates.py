"""Candidates for many lemmas at a time, with the evidence that needs no sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from glossator.base.tables import Array, offsets_of, spans
from glossator.pretrained.encoder import cosines
from glossator.senses.profiles import Profile
from glossator.senses.relatives import KINDS
from glossator.substituting.barring import opposites
from glossator.substituting.vocabulary import Vocabulary
from glossator.wordnet.names import POS

TIES = KINDS[:-1]  # the words of examples are no candidates
_CLOSE = [TIES.index(kind) for kind in ("synonym", "hypernym", "similar")]
_TYPICAL = 3  # how far the corpus overrules the counts of senses in WordNet
_FAINT = 0.004  # a distant tie between senses this unusual makes no candidate
_NEIGHBOURS = 50
_DEFINERS = 3  # a definition's first words, which say what the thing is
_RARITY, _ATTESTED = 30, 3  # a candidate needs a use in the corpus for so many of the target, but never more than this


@dataclass(frozen=True)
class Head:
    """A lemma to find substitutes for."""

    lemma: str
    pos: str
    profile: Profile
    vectors: Array  # positional and topical
    proposed: Array = field(default_factory=lambda: np.empty(0, np.int64))  # further entries to consider


@dataclass(frozen=True)
class Meanings:
    """The sentence encoder's stored vectors."""

    words: Array
    glosses: Array


class Pools:
    """Head h has the candidates `entries[offsets[h]:offsets[h + 1]]`, and the senses between its `sense_offsets`."""

    def __init__(self, vocabulary: Vocabulary, meanings: Meanings | None, heads: Sequence[Head]) -> None:
        self.vocabulary, self.meanings, self.heads = vocabulary, meanings, heads
        wordnet, profiles = vocabulary.wordnet, [head.profile for head in heads]
        self.pos = np.array([POS.index(head.pos) for head in heads])
        self.words = np.array([own.word for own in profiles])
        terms = np.array([own.term for own in profiles])
        self.counts = np.where(terms >= 0, vocabulary.corpus.counts[terms], 0)
        self.placed = vocabulary.vectors.rows(terms) >= 0

        senses = np.concatenate([own.senses for own in profiles])
        self.sense_offsets = offsets_of([len(own.senses) for own in profiles])
        self.sense_heads = np.arange(len(heads)).repeat(np.diff(self.sense_offsets))
        self.synsets, priors = wordnet.sense_synset[senses], wordnet.sense_prior[senses] ** 0.7
        typical = np.hstack([own.typical for own in profiles])
        priors = priors * np.exp(
            _TYPICAL * typical.sum(axis=0) + np.concatenate([own.leanings for own in profiles]) / 2
        )
        self.explained = np.array([own.typical.max(axis=1, initial=0) for own in profiles])
        self.priors = (priors / np.bincount(self.sense_heads, priors)[self.sense_heads]).astype(np.float32)

        ties = [own.ties for own in profiles]
        owners = np.concatenate([own.owners + first for own, first in zip(ties, self.sense_offsets, strict=False)])
        kinds, words, strengths = (
            np.concatenate([getattr(t, x) for t in ties]) for x in ("kinds", "words", "strengths")
        )
        firm = np.isin(kinds, _CLOSE) | (self.priors[owners] * strengths > _FAINT)
        tied = np.flatnonzero(firm & (kinds < len(TIES)))
        tied = tied[self._allowed(self.sense_heads[owners[tied]], words[tied])]
        self.tie_senses, self.tie_kinds, self.tie_strengths = owners[tied], kinds[tied], strengths[tied]
        tie_keys, defined = self._keys(self.sense_heads[self.tie_senses], words[tied]), self._defined()

        found = [tie_keys, defined[0], self._neighbours()]
        keys, places = np.unique(np.concatenate(found), return_inverse=True)
        self.tie_rows = places[: len(tie_keys)]
        self.defined = np.bincount(places[len(tie_keys) :][: len(defined[0])], defined[1], len(keys))
        self.owners, self.entries = np.divmod(keys, vocabulary.size)
        self.offsets = self.owners.searchsorted(np.arange(len(heads) + 1))

    def _keys(self, owners: Array, entries: Array) -> Array:
        return owners * self.vocabulary.size + entries

    def _allowed(self, owners: Array, entries: Array) -> Array:
        """Of the right part of speech, and in use wherever the corpus knows the target well."""
        counts, own = self.vocabulary.counts(entries), self.counts[owners]
        attested = counts >= np.minimum(own // _RARITY, _ATTESTED)
        fitting = self.vocabulary.weights(entries)[np.arange(len(entries)), self.pos[owners]] > 0
        return attested & fitting & (entries != self.words[owners])

    def _defined(self) -> tuple[Array, Array]:
        """The words that WordNet defines by a head: their keys, and how usual that sense of theirs is."""
        wordnet = self.vocabulary.wordnet
        table, order = wordnet.gloss_words, np.argsort(self.words)
        wanted = np.zeros(len(wordnet.words) + 1, bool)
        wanted[self.words] = True
        places = np.flatnonzero(wanted[table.values]).astype(table.offsets.dtype)
        synsets = table.offsets.searchsorted(places, "right") - 1
        depths = places - table.offsets[synsets]
        early = depths < _DEFINERS
        synsets, depths, words = synsets[early], depths[early], table.values[places[early]]
        firsts, ends = (self.words[order].searchsorted(words, side) for side in ("left", "right"))
        sources, heads = spans(firsts, ends - firsts)
        same = self.pos[order[heads]] == wordnet.synset_pos[synsets[sources]]
        sources, heads = sources[same], order[heads[same]]
        members, senses = wordnet.synset_senses.take(synsets[sources])
        heads, words = heads[members], wordnet.sense_word[senses]
        kept = self._allowed(heads, words) & (wordnet.sense_count[senses] > 0)
        return self._keys(heads, words)[kept], (wordnet.sense_prior[senses] / (1 + depths[sources][members]))[kept]

    def _neighbours(self) -> Array:
        near = [head.proposed for head in self.heads]
        for pos in set(self.pos.tolist()):
            some = np.flatnonzero(self.pos == pos).tolist()
            vectors = np.array([self.heads[number].vectors for number in some])
            for number, entries in zip(some, self.vocabulary.nearest(vectors, POS[pos], _NEIGHBOURS), strict=True):
                near[number] = np.concatenate([near[number], entries])
        owners, entries = np.arange(len(near)).repeat(list(map(len, near))), np.concatenate(near)
        return self._keys(owners, entries)[self._allowed(owners, entries)]

    def _tied(self, weights: Array) -> Array:
        cells = self.tie_rows * len(TIES) + self.tie_kinds
        return np.bincount(cells, weights, len(self.entries) * len(TIES)).astype(np.float32).reshape(-1, len(TIES))

    @cached_property
    def glosses(self) -> Array:
        """The encoder's vector for each sense."""
        assert self.meanings
        return self.meanings.glosses[self.synsets].astype(np.float32)

    @cached_property
    def reach(self) -> Array:
        """For each candidate and kind of tie, the share of the head's senses that have one."""
        return self._tied(self.priors[self.tie_senses])

    def opposed(self) -> Array:
        """Whether each candidate is an antonym, or is more on an antonym's side than on the head's."""
        wordnet, keys = self.vocabulary.wordnet, self._keys(self.owners, self.entries)
        senses, words = opposites(wordnet, self.synsets)
        against = self._keys(self.sense_heads[senses], words)
        places = keys[:-1].searchsorted(against)
        found = keys[places] == against
        weights = np.bincount(places[found], self.priors[senses[found]], len(keys))
        words = np.array([wordnet.words.find(head.lemma) for head in self.heads])
        known = np.flatnonzero(words >= 0)
        owners, antonyms = wordnet.antonyms.take(words[known])
        direct = np.isin(keys, self._keys(known[owners], antonyms))
        return direct | (weights > 0.02 + 3 * self.reach[:, _CLOSE].sum(axis=1))

    def evidence(self) -> dict[str, Array]:
        vocabulary, entries, owners = self.vocabulary, self.entries, self.owners
        corpus, wordnet, rows = vocabulary.corpus, vocabulary.wordnet, vocabulary.rows(entries)
        columns = {"defined by": np.sqrt(self.defined)}
        mutual = self._tied(self.priors[self.tie_senses] * self.tie_strengths)
        for kind, reach, both in zip(TIES, np.sqrt(self.reach).T, np.sqrt(mutual).T, strict=True):
            columns |= {kind: reach, f"mutual {kind}": both}
        for name, values in self._likenesses(rows).items():
            best = np.maximum.reduceat(np.append(values, 0), self.offsets[:-1])
            columns |= {name: values, f"{name} gap": values - best[owners]}

        weights, listed = vocabulary.weights(entries), entries < vocabulary.listed
        own, words = weights[np.arange(len(entries)), self.pos[owners]], np.where(listed, entries, 0)
        million = vocabulary.millions
        frequency, head_frequency = (np.log(n / million + 0.05) for n in (vocabulary.counts(entries), self.counts))
        first = wordnet.word_senses.values[wordnet.word_senses.offsets[words]]
        terms = vocabulary.terms[entries]
        return columns | {
            "frequency": frequency,
            "head frequency": head_frequency[owners],
            "rarer": np.minimum(frequency - head_frequency[owners], 0),
            "tags": np.log(own, dtype=np.float32),
            "pos share": own / weights.sum(axis=1),
            "senses": np.log(wordnet.word_senses.lengths[words]) * listed,
            "head senses": np.log1p(np.diff(self.sense_offsets))[owners],
            "letters": np.log(np.where(listed, wordnet.words.text.lengths[words], corpus.keys.text.lengths[terms])),
            "phrase": (terms >= 0) & (corpus.lengths[terms] > 1),
            "name": listed & wordnet.sense_capital[first],
            "listed": listed,
            "placed": rows >= 0,
            "head placed": self.placed[owners],
            "head uses": np.log1p(self.counts)[owners],
            "positional explained": self.explained[owners, 0],
            "topical explained": self.explained[owners, 1],
            **{f"pos {pos}": self.pos[owners] == number for number, pos in enumerate(POS)},
        }

    def _likenesses(self, rows: Array) -> dict[str, Array]:
        """Cosines with the head, and with the mean of its senses."""
        names = ["positional", "positional senses", "topical", "topical senses"]
        names += ["encoded", "encoded senses"] if self.meanings else []
        values = np.zeros((len(names), len(rows)), np.float32)
        offsets, sense_offsets = self.offsets.tolist(), self.sense_offsets.tolist()
        for n, head in enumerate(self.heads):
            own, senses = slice(*offsets[n : n + 2]), slice(*sense_offsets[n : n + 2])
            queries = np.stack([head.vectors, self.priors[senses] @ head.profile.centres], axis=2)
            raw, scales = self.vocabulary.vectors.raw(rows[own])
            values[:4, own] = (raw @ queries * scales).transpose(0, 2, 1).reshape(4, -1)
            if self.meanings and head.profile.word >= 0:
                queries = np.array([self.meanings.words[head.profile.word], self.priors[senses] @ self.glosses[senses]])
                values[4:, own] = cosines(self.meanings.words.take(self.entries[own], 0, mode="clip"), queries)
        values[4:, self.entries >= self.vocabulary.listed] = 0
        return dict(zip(names, values, strict=True))
