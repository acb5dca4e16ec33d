"""A lemma's few best candidates, and how each is tied to each of its senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from glossator.base.tables import Array, top
from glossator.corpus.vectors import vectors_at
from glossator.english.function_words import FUNCTION_WORDS
from glossator.pretrained.encoder import cosines
from glossator.ranking import Ranker
from glossator.substituting.barring import barred
from glossator.substituting.candidates import TIES, Head, Pools
from glossator.substituting.pool_features import POOL_FEATURES
from glossator.substituting.vocabulary import Vocabulary

WIDTH = 36
BY_SENSE = (*TIES, "positional", "topical", "gloss word", "glosses")
"""The last two need the sentence encoder."""
SENSES = 4  # of a candidate, whose definitions are compared
_COMPARED = ("er", "est", "worse", "worst")  # "larger" is an entry of WordNet's, but no lemma


@dataclass(frozen=True)
class Shortlist:
    head: Head
    entries: Array
    lemmas: list[str]
    rows: Array  # among the corpus's vectors
    names: tuple[str, ...]
    features: Array  # names by candidates
    by_sense: Array  # the head's senses by candidates by BY_SENSE
    synsets: Array  # candidates by SENSES: their first in the head's part of speech
    shares: Array  # and how usual each is
    inflected: dict[str, tuple[list[str], Array]] = field(default_factory=dict)  # filled as inflections are met


def shortlists(vocabulary: Vocabulary, heads: Sequence[Head]) -> list[Shortlist]:
    """The best candidates that are not barred; first of all, those that were proposed."""
    pools = Pools(vocabulary, heads)
    features = POOL_FEATURES(pools)
    scores = Ranker.named("shortlist").scores(features)
    chosen = list(_best(pools, scores))
    kept = np.concatenate(chosen)
    names, matrix = (*features, "shortlist.score"), np.array([column[kept] for column in (*features.values(), scores)])
    by_sense = _by_sense(pools, chosen)
    synsets, shares = _senses(vocabulary, pools.entries[kept], pools.pos[pools.owners[kept]])

    lists, first = [], 0
    for head, places, senses in zip(heads, chosen, pools.senses.slices(), strict=True):
        own, first = slice(first, first + len(places)), first + len(places)
        entries, tied = pools.entries[places], by_sense[senses, : len(places)]
        rows = vocabulary.rows(entries)
        nearness = head.profile.centres @ vectors_at(vocabulary.corpus, rows).transpose(0, 2, 1)
        tied[..., -4], tied[..., -3] = nearness
        if vocabulary.glosses is not None and tied.size:
            glosses = pools.glosses[senses]
            tied[..., -2] = vocabulary.encoded_cosines(entries, glosses)
            alike = cosines(vocabulary.glosses[synsets[own].ravel()], glosses).reshape(len(glosses), -1, SENSES)
            tied[..., -1] = np.vecdot(alike, shares[own])
        lemmas = list(map(vocabulary.lemma, entries.tolist()))
        lists.append(Shortlist(head, entries, lemmas, rows, names, matrix[:, own], tied, synsets[own], shares[own]))
    return lists


def _best(pools: Pools, scores: Array) -> Iterator[Array]:
    scores = np.where(pools.opposed(), -np.inf, scores) if len(scores) else scores
    for head, rows in zip(pools.heads, pools.slices(), strict=True):
        own = scores[rows]
        if len(head.proposed):
            own = own + 100 * np.isin(pools.entries[rows], head.proposed)
        places = rows.start + top(own, WIDTH + 3)
        places = places[np.isfinite(scores[places])]
        found = zip(pools.entries[places].tolist(), (pools.reach[places, 0] > 0).tolist(), strict=True)
        is_allowed = [_is_allowed(pools.vocabulary, head, entry, is_synonym) for entry, is_synonym in found]
        yield places[np.array(is_allowed, bool)][:WIDTH]


def _is_allowed(vocabulary: Vocabulary, head: Head, entry: int, is_synonym: bool) -> bool:
    word = vocabulary.lemma(entry).lower()
    if head.pos == "n" and word in FUNCTION_WORDS:
        return False
    if head.pos == "a" and word.endswith(_COMPARED) and vocabulary.parser.lemmas(word, "a") != [word]:
        return False
    return not barred(vocabulary.wordnet, head.lemma, word, is_synonym)


def _by_sense(pools: Pools, chosen: list[Array]) -> Array:
    """All heads' senses by WIDTH by BY_SENSE, with the ties filled in."""
    slots = np.full(len(pools), -1)
    for places in chosen:
        slots[places] = np.arange(len(places))
    kept = slots[pools.tie_rows] >= 0
    cells = (pools.tie_senses * WIDTH + slots[pools.tie_rows])[kept] * len(BY_SENSE) + pools.tie_kinds[kept]
    tied = np.bincount(cells, 0.3 + np.sqrt(pools.tie_strengths[kept]), len(pools.synsets) * WIDTH * len(BY_SENSE))
    return np.sqrt(tied, dtype=np.float32).reshape(-1, WIDTH, len(BY_SENSE))


def _senses(vocabulary: Vocabulary, entries: Array, pos: Array) -> tuple[Array, Array]:
    """Each entry's first synsets in a part of speech, and their shares of its uses."""
    wordnet, listed = vocabulary.wordnet, np.flatnonzero(entries < vocabulary.listed)
    owners, senses = wordnet.word_senses.take(entries[listed])
    owners = listed[owners]
    kept = (wordnet.synset_pos[wordnet.sense_synset[senses]] == pos[owners]) & (wordnet.sense_rank[senses] < SENSES)
    cells = owners[kept], wordnet.sense_rank[senses[kept]]
    synsets, shares = np.zeros((len(entries), SENSES), np.int32), np.zeros((len(entries), SENSES), np.float32)
    synsets[cells], shares[cells] = wordnet.sense_synset[senses[kept]], np.sqrt(wordnet.sense_prior[senses[kept]])
    return synsets, shares / (shares.sum(axis=1, keepdims=True) + 1e-9)
