"""Clues vote for the synsets of their words, and through them for the synsets above. The votes also make the pool."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.clues import Clues, Source
from glossator.explaining.pool import Pool, exists
from glossator.explaining.subjects import Subject
from glossator.senses.inventory import Inventory

_LEAST_SHARE = 0.08
_EVERY_SENSE = np.isin(list(Source), [Source.GENUS, Source.HEAD, Source.RESPELLING, Source.ENCODER, Source.LM])
_ONLY_SUPPORT = np.isin(list(Source), [Source.AROUND, Source.MODIFIER, Source.BEFORE])
_IN_GLOSSES = (
    Source.NEIGHBOUR,
    Source.AROUND,
    Source.CLASS,
    Source.GENUS,
    Source.HEAD,
    Source.MODIFIER,
    Source.STEM,
    Source.AFTER,
)


class Votes:
    """Vote n is that of clue `at[n]` for `synsets[n]`, with a `share` of the clue's weight."""

    def __init__(self, inventory: Inventory, subjects: Sequence[Subject], clues: Clues) -> None:
        self.inventory, self.subjects = inventory, subjects
        self._own = np.array([subject.word for subject in subjects])
        self._erased = np.array([subject.erased for subject in subjects])
        self.clues = clues = clues.where(clues.words != self._own[clues.owners])
        self.at, self.senses, self.shares, self.fits = inventory.priors(clues.words, self._erased[clues.owners])
        self.owners, self.sources = clues.owners[self.at], clues.sources[self.at]
        self.synsets, self.weights = inventory.wordnet.sense_synset[self.senses], clues.weights[self.at]
        self._relatives = self._find_relatives()

    def pool(self, more: Sequence[tuple[Array, Array]]) -> Pool:
        """The synsets voted for, the (owner, synset) pairs in `more`, what is above them, and the listed senses."""
        wordnet = self.inventory.wordnet
        likely = (self.shares > _LEAST_SHARE) | (self.weights * self.shares > 0.03) | _EVERY_SENSE[self.sources]
        likely &= ~_ONLY_SUPPORT[self.sources]
        pairs = [(self.owners[likely], self.synsets[likely]), self._relatives[:2], *more]
        owners, synsets = map(np.concatenate, zip(*pairs, strict=True))
        strong = likely & (self.weights * self.shares > 0.3)
        pairs += [self._above(owners, synsets), self._above(*self._above(self.owners[strong], self.synsets[strong]))]
        listed = np.flatnonzero(self._own != self._erased)
        at, senses = wordnet.word_senses.take(self._own[listed])
        pairs.append((listed[at], wordnet.sense_synset[senses]))
        return Pool(self.inventory, self.subjects, *map(np.concatenate, zip(*pairs, strict=True)))

    def evidence(self, pool: Pool, sources: Sequence[Source]) -> dict[str, Array]:
        wordnet = self.inventory.wordnet
        evidence: dict[str, Array] = {}
        places, votes = pool.place(self.owners, self.synsets), self.weights * self.shares
        keys = self.sources * (len(pool) + 1) + places
        direct = np.bincount(keys, votes, len(Source) * (len(pool) + 1)).reshape(len(Source), -1)[:, :-1]
        plain = np.zeros((len(Source), len(pool) + 1))
        np.maximum.at(plain.reshape(-1), keys, self.weights)
        for source in sources:
            name, own = source.name.lower(), direct[source]
            below = pool.from_children(own)
            evidence |= {
                name: np.sqrt(own),
                f"{name}.below": np.sqrt(below),
                f"{name}.word": np.sqrt(plain[source, :-1]),
            }
            if source in (Source.NEIGHBOUR, Source.GENUS, Source.HEAD, Source.SAME_ENDING, Source.LM):
                evidence[f"{name}.far_below"] = np.sqrt(pool.from_children(below))
                evidence[f"{name}.above"] = np.sqrt(pool.best_parent(own))
                evidence[f"{name}.file"] = self._share(pool, source, wordnet.synset_lexfile)
        near = direct[Source.NEIGHBOUR]
        evidence |= {
            "neighbour.beside": np.sqrt(np.maximum(pool.best_parent(pool.from_children(near)) - near, 0)),
            "neighbour.voters": np.log1p(pool.from_children((near > 0) * 1.0)),
            "neighbour.best_below": np.sqrt(pool.best_child(near)),
            "neighbour.pos": self._share(pool, Source.NEIGHBOUR, wordnet.synset_pos),
            "positional.pos": self._share(pool, Source.POSITIONAL, wordnet.synset_pos),
            "positional.file": self._share(pool, Source.POSITIONAL, wordnet.synset_lexfile),
            "voter.share": pool.largest(places, self.shares),
            "voter.fit": pool.largest(places, self.fits),
        }
        owners, synsets, weights, kinds = self._relatives
        for kind, name in enumerate(("stem.derived", "stem.cousins")):
            own = np.sqrt(pool.summed(pool.place(owners, synsets)[kinds == kind], weights[kinds == kind]))
            evidence |= {name: own, f"{name}.below": pool.best_child(own)}
        return evidence | self._in_glosses(pool)

    def _share(self, pool: Pool, source: Source, groups: Array) -> Array:
        """The part of one source's votes that goes to synsets of each candidate's group."""
        own = self.sources == source
        keys, size = self.owners[own] * 64 + groups[self.synsets[own]], len(self.subjects) * 64
        table = np.bincount(keys, (self.weights * self.shares)[own], size).reshape(-1, 64)
        return (table / (table.sum(axis=1, keepdims=True) + 0.1))[pool.owners, groups[pool.synsets]]

    def _in_glosses(self, pool: Pool) -> dict[str, Array]:
        clues, inventory = self.clues, self.inventory
        at, words = inventory.wordnet.gloss_words.take(pool.synsets)
        keys, numbers = np.unique(clues.owners << 32 | clues.words, return_inverse=True)
        table = np.zeros((len(Source), len(keys)))
        np.maximum.at(table.reshape(-1), clues.sources * len(keys) + numbers, clues.weights)
        is_clue = np.zeros((len(self.subjects), len(inventory.rarity)), bool)
        is_clue[clues.owners, clues.words] = True
        met = is_clue[pool.owners[at], words]
        at, words = at[met], words[met]
        places = keys.searchsorted(pool.owners[at] << 32 | words)
        return {
            f"{source.name.lower()}.gloss": np.sqrt(
                pool.summed(at, table[source, places] * inventory.rarity[words]) / 6
            )
            for source in _IN_GLOSSES
        }

    def _above(self, owners: Array, synsets: Array) -> tuple[Array, Array]:
        at, parents = self.inventory.up.take(synsets, 6)
        kept = exists(self.inventory, self._erased[owners[at]], parents)
        return owners[at][kept], parents[kept]

    def _find_relatives(self) -> tuple[Array, ...]:
        """If "stupid" is the stem of "stupidity", words derived from it or from its synonyms may mean the same.

        Gives (owner, synset, weight, 0 for the stem's own and 1 for a synonym's).
        """
        wordnet = self.inventory.wordnet
        stems = np.flatnonzero((self.sources == Source.STEM) & (self.shares > _LEAST_SHARE))
        near, similar = wordnet.related("similar").take(self.synsets[stems], 3)
        voters = np.concatenate([stems, stems[near]])
        at, senses = wordnet.synset_senses.take(np.concatenate([self.synsets[stems], similar]))
        links, derived = wordnet.derived.take(senses)
        voters, senses = voters[at][links], senses[links]
        own = self._own[self.owners[voters]]
        kept = (wordnet.sense_word[senses] != own) & (wordnet.sense_word[derived] != own)
        voters, kinds = voters[kept], (senses != self.senses[voters])[kept]
        return self.owners[voters], wordnet.sense_synset[derived[kept]], (self.weights * self.shares)[voters], kinds
