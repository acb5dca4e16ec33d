"""A lemma's few best candidates, and how each is tied to each of its senses."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from glossator.base.tables import Array, top
from glossator.pretrained.encoder import cosines
from glossator.substituting.barring import barred
from glossator.substituting.candidates import TIES, Head, Pools
from glossator.text.stopwords import STOP_WORDS

WIDTH = 36
_LEADERS = np.exp(-np.arange(WIDTH) / 8, dtype=np.float32) / 8 * (1 - np.eye(WIDTH, dtype=np.float32))
_COMPARED = ("er", "est", "worse", "worst")  # "larger" is an entry of WordNet's, but no lemma
_SPELLINGS = ("holds head", "in head", "same start", "same end", "spaced")
_GEOMETRY = [f"{space} {name}" for name in ("central", "fine", "broad", "hub") for space in ("positional", "topical")]
_SENSES = 3  # of a candidate, whose definitions are compared with the head's


@dataclass(frozen=True)
class Shortlist:
    """Arrays are padded to `WIDTH` candidates."""

    head: Head
    entries: list[int]
    rows: Array
    names: tuple[str, ...]
    evidence: Array  # names by candidates
    sense_names: tuple[str, ...]
    by_sense: Array  # senses by candidates by sense names
    inflected: dict[str, tuple[list[str], Array]] = field(default_factory=dict)  # filled as inflections are met


def shortlists(pools: Pools, evidence: dict[str, Array], scores: Array) -> list[Shortlist]:
    """The best by `scores` that are not barred; first of all, those that were proposed."""
    vocabulary = pools.vocabulary
    chosen = np.full((len(pools.heads), WIDTH), -1)
    for own, best in zip(chosen, _best(pools, scores), strict=True):
        own[: len(best)] = best
    real = chosen >= 0
    columns = (*evidence, *_SPELLINGS, *_GEOMETRY)
    matrix = np.zeros((len(chosen), len(columns), WIDTH), np.float32)
    for n, values in enumerate(evidence.values() if real.any() else ()):
        matrix[:, n] = values[chosen]
    entries = np.append(pools.entries, 0)[chosen]
    rows = np.where(real, vocabulary.rows(entries), -1)

    slots = np.full(len(pools.entries), -1)
    slots[chosen[real]] = np.nonzero(real)[1]
    kept = slots[pools.tie_rows] >= 0
    cells = (pools.tie_senses * WIDTH + slots[pools.tie_rows])[kept] * len(TIES) + pools.tie_kinds[kept]
    names = (*TIES, "positional", "topical", *(("gloss word", "glosses") if pools.meanings else ()))
    by_sense = np.zeros((len(pools.synsets), WIDTH, len(names)), np.float32)
    tied = np.bincount(cells, 0.3 + np.sqrt(pools.tie_strengths[kept]), len(by_sense) * WIDTH * len(TIES))
    by_sense[..., : len(TIES)] = np.sqrt(tied).reshape(-1, WIDTH, len(TIES))
    synsets, shares = _senses(pools, entries)

    stretches = np.stack([vocabulary.vectors.spread**power for power in (-1.2, 2.4)], axis=2)
    lists = []
    for number, head in enumerate(pools.heads):
        senses = slice(*pools.sense_offsets[number : number + 2])
        own = by_sense[senses]
        vectors = vocabulary.vectors.unit(rows[number])
        own[..., len(TIES) : len(TIES) + 2] = (head.profile.centres @ vectors.transpose(0, 2, 1)).transpose(1, 2, 0)
        matrix[number, -len(_GEOMETRY) :] = _geometry(vectors, head.vectors, stretches)
        if pools.meanings and len(own):
            glosses = pools.glosses[senses]
            words = pools.meanings.words.take(entries[number], 0, mode="clip")
            own[..., -2] = cosines(words, glosses) * (entries[number] < vocabulary.listed)
            alike = cosines(pools.meanings.glosses[synsets[number].ravel()], glosses).reshape(-1, WIDTH, _SENSES)
            own[..., -1] = np.einsum("skj,kj->sk", alike, shares[number])
        listed = entries[number, real[number]].tolist()
        if listed:
            spellings = _spellings(head.lemma, list(map(vocabulary.lemma, listed)))
            matrix[number, len(evidence) : -len(_GEOMETRY), : len(listed)] = spellings
        lists.append(Shortlist(head, listed, rows[number], columns, matrix[number], names, own))
    return lists


def _spellings(head: str, words: list[str]) -> Array:
    start, end = head[:3], head[-2:]
    facts = bytes([x for w in words for x in (head in w, w in head, w[:3] == start, w[-2:] == end, " " in w)])
    return np.frombuffer(facts, np.uint8).reshape(len(words), -1).T


def _geometry(vectors: Array, head: Array, stretches: Array) -> Array:
    """In each space: nearness to the leading candidates; cosines with the head in which the minor dimensions count
    for more, then the major ones; and the weight in those, which is high for words that are near to many."""
    central = np.einsum("skd,skd->sk", _LEADERS @ vectors, vectors)
    lengths = np.sqrt(vectors**2 @ stretches) + 1e-9
    alike = vectors @ (head[..., None] * stretches) / (lengths * np.sqrt(head[:, None] ** 2 @ stretches) + 1e-9)
    return np.concatenate([central, alike[..., 0], alike[..., 1], lengths[..., 1]])


def _best(pools: Pools, scores: Array) -> Iterator[list[int]]:
    vocabulary = pools.vocabulary
    scores = np.where(pools.opposed(), -np.inf, scores) if len(scores) else scores
    for head, first, end in zip(pools.heads, pools.offsets, pools.offsets[1:], strict=False):
        own = scores[first:end]
        if len(head.proposed):
            own = own + 100 * np.isin(pools.entries[first:end], head.proposed)
        rows = first + top(own, WIDTH + 3)
        rows = rows[np.isfinite(scores[rows])]
        words = [vocabulary.lemma(entry).lower() for entry in pools.entries[rows].tolist()]
        yield [
            row
            for row, word, synonym in zip(rows.tolist(), words, (pools.reach[rows, 0] > 0).tolist(), strict=True)
            if not barred(vocabulary.wordnet, head.lemma, word, synonym)
            and not (head.pos == "n" and word in STOP_WORDS)
            and not (head.pos == "a" and word.endswith(_COMPARED) and vocabulary.parser.lemma(word, "a") != word)
        ][:WIDTH]


def _senses(pools: Pools, entries: Array) -> tuple[Array, Array]:
    """Each candidate's first synsets in the head's part of speech, and their shares of its uses."""
    wordnet, flat = pools.vocabulary.wordnet, entries.ravel()
    listed = np.flatnonzero(flat < pools.vocabulary.listed)
    owners, senses = wordnet.word_senses.take(flat[listed])
    owners = listed[owners]
    kept = wordnet.synset_pos[wordnet.sense_synset[senses]] == pools.pos[owners // WIDTH]
    kept &= wordnet.sense_rank[senses] < _SENSES
    cells = owners[kept], wordnet.sense_rank[senses[kept]]
    synsets, shares = np.zeros((len(flat), _SENSES), np.int32), np.zeros((len(flat), _SENSES), np.float32)
    synsets[cells], shares[cells] = wordnet.sense_synset[senses[kept]], np.sqrt(wordnet.sense_prior[senses[kept]])
    shares /= shares.sum(axis=1, keepdims=True) + 1e-9
    return synsets.reshape(*entries.shape, -1), shares.reshape(*entries.shape, -1)
