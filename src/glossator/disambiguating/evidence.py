"""Evidence for each sense of each use in a batch, from WordNet and the corpus."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from glossator.base.tables import Array, offsets_of
from glossator.corpus.view import Corpus
from glossator.grammar.surroundings import SLOTS, Surroundings
from glossator.grammar.uses import Use
from glossator.ranking import weights
from glossator.senses.profiles import Profile
from glossator.wordnet.names import POS

HABIT_BITS = 19
_MIXERS = np.random.RandomState(0).randint(1 << 30, size=64).astype(np.uint32) * 4 + 1


class Batch:
    """A row for each sense of each use. Every use has at least one."""

    def __init__(self, corpus: Corpus, uses: Sequence[Use], profiles: Sequence[Profile]) -> None:
        self.corpus, self.uses, self.profiles = corpus, uses, profiles
        self.sizes = np.array([len(profile.senses) for profile in profiles])
        self.offsets = offsets_of(self.sizes)
        self.owners = np.arange(len(uses)).repeat(self.sizes)
        self.senses = np.concatenate([profile.senses for profile in profiles])
        self.marks = np.concatenate([profile.marks for profile in profiles])
        self.synsets = corpus.wordnet.sense_synset[self.senses]

    def each(self, reduce: np.ufunc, values: Array) -> Array:
        """For each row, the sum or maximum over the rows of its use."""
        return reduce.reduceat(values, self.offsets[:-1])[self.owners]

    def contrasted(self, columns: dict[str, Array]) -> dict[str, Array]:
        """Each column, and how far it falls short of the best among the use's senses."""
        return columns | {f"{name} gap": values - self.each(np.maximum, values) for name, values in columns.items()}


def priors(batch: Batch, counts: Array, ranks: Array) -> dict[str, Array]:
    """From each sense's tags in SemCor and its place in WordNet's order."""
    smoothed = counts + 1 / (1 + ranks)
    total = batch.each(np.add, smoothed)
    return {
        "prior": np.log(smoothed / total),
        "share": smoothed / total,
        "tags": np.log1p(counts),
        "all tags": np.log(total),
        "rank": np.log1p(ranks),
        "first": ranks == 0,
        "senses": np.log(batch.sizes)[batch.owners],
    }


def fits(batch: Batch, around: Surroundings, places: Array) -> dict[str, Array]:
    """How well each sense suits the corpus and the sentence. `places` are those of the uses in `around`."""
    corpus, wordnet = batch.corpus, batch.corpus.wordnet
    words = np.where(around.terms >= 0, corpus.term_words[around.terms], -1)
    values = np.empty((len(batch.senses), len(SLOTS) + 3), np.float32)
    offsets = batch.offsets.tolist()
    for place, profile, first, end in zip(places.tolist(), batch.profiles, offsets, offsets[1:], strict=False):
        values[first:end, : len(SLOTS)] = profile.centres[0] @ around.slots[place].T
        values[first:end, -3:-1] = profile.centres[1] @ around.topics[place].T
        found = profile.words[:-1].searchsorted(words[place])
        values[first:end, -1] = profile.closeness[:, found] @ (
            around.surprises[place] * (profile.words[found] == words[place])
        )
    typical = np.hstack([profile.typical for profile in batch.profiles])
    columns = dict(zip([*SLOTS, "topic", "company", "overlap"], values.T, strict=True))
    columns |= {"overlap": np.log1p(columns["overlap"]), "typical position": typical[0], "typical topic": typical[1]}
    capitals = np.array([use.target.word[0].isupper() and use.before[0][0] != "<" for use in batch.uses])
    return {
        **batch.contrasted(columns),
        **{f"pos {pos}": wordnet.synset_pos[batch.synsets] == n for n, pos in enumerate(POS)},
        "name": wordnet.sense_capital[batch.senses],
        "capitals agree": wordnet.sense_capital[batch.senses] == capitals[batch.owners],
        "examples": np.log1p(np.diff([wordnet.example_words.offsets[batch.synsets + n] for n in (0, 1)], axis=0)[0]),
        "descendants": np.log1p(wordnet.descendants[batch.synsets]),
    }


def habit_cues(batch: Batch) -> Array:
    """For each row, places in a table of weights: its sense, and its broad class, with the nearest words."""
    around = [(*use.before[:2], *use.after[:2]) for use in batch.uses]
    near = np.array([list(map(_stem, tokens)) for tokens in around], np.uint32)
    own = np.array([[_stem(use.inflection)] for use in batch.uses], np.uint32)
    placed = np.hstack([near, near[:, ::2] * 31 + near[:, 1::2], near[:, :1] * 31 + near[:, 2:3], own])
    placed += _MIXERS[: placed.shape[1]]
    cues = placed[batch.owners]
    classes = _MIXERS[batch.corpus.wordnet.synset_lexfile[batch.synsets]]
    mixed = np.hstack([cues ^ batch.marks[:, None], cues ^ classes[:, None]])
    return mixed * np.uint32(2654435761) >> 32 - HABIT_BITS


@weights.remembered
def habits() -> tuple[Array, float]:
    """The table that `habit_cues` points into, in 8 bits, and its scale."""
    arrays = weights.load("sense-habits")
    return arrays["table"], float(arrays["scale"])


@lru_cache(1 << 17)
def _stem(token: str) -> int:
    return crc32(token[:5].lower().encode(errors="replace"))
