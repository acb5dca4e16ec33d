"""Candidates that the term's name sets it apart from: "trade deficit" for "trade surplus"."""

from collections.abc import Iterator

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.batch import SubjectBatch
from glossator.explaining.names import shared_letters
from glossator.explaining.pool import Pool, pair_keys
from glossator.wordnet import WordNet

_LEAST_SHARED = 3  # letters
_NEGATIONS = ("un", "non", "non-", "anti", "anti-")


def opposites(batch: SubjectBatch, pool: Pool) -> Array:
    """Whether each candidate has the term's name with one word turned into its opposite, or with an unrelated head."""
    wordnet = batch.wordnet
    pairs = [
        (owner, word)
        for owner, subject in enumerate(batch.subjects)
        for word in map(wordnet.words.find, _opposite_names(wordnet, subject.name.lower(), subject.hidden))
        if word >= 0
    ]
    owners, words = np.array(pairs, int).reshape(-1, 2).T
    at, senses = pool.senses
    met = np.isin(pair_keys(pool.owners[at], wordnet.sense_word[senses]), pair_keys(owners, words))
    for row, ours, theirs in _alike(batch, pool, last=False):
        met[row] |= len(ours) > 1 and ours[:-1] == theirs[:-1] and not _may_name(wordnet, theirs[-1], ours[-1])
    return pool.count_at(at[met]) > 0


def siblings(batch: SubjectBatch, pool: Pool, last: bool) -> Array:
    """Whether each candidate is named by a phrase that has the term's first or last word, and is no part of it."""
    (at, _), end = pool.senses, -1 if last else 0
    found = np.zeros(len(pool), bool)
    for row, ours, theirs in _alike(batch, pool, last):
        found[at[row]] |= len(ours) > 1 and ours[end] == theirs[end] and not set(theirs) <= set(ours)
    return found


def _alike(batch: SubjectBatch, pool: Pool, last: bool) -> Iterator[tuple[int, list[str], list[str]]]:
    """(row of the pool's senses, the term's words, the sense's words) where the two start or end alike."""
    wordnet, (at, senses) = batch.wordnet, pool.senses
    names = [subject.name.lower() for subject in batch.subjects]
    owners, words = pool.owners[at], wordnet.sense_word[senses]
    for row in np.flatnonzero(shared_letters(wordnet, names, owners, words, last) > _LEAST_SHARED).tolist():
        yield row, names[owners[row]].split(), wordnet.words[words[row]].split()


def _may_name(wordnet: WordNet, theirs: str, ours: str) -> bool:
    """Whether their head is another form of ours, or a synonym or a class of it, or ours is unknown."""
    own = [sense for lemma, pos in wordnet.lemmas(ours) for sense in wordnet.senses(lemma, pos).tolist()]
    synsets = wordnet.sense_synset[own].tolist()
    related = {*synsets, *(ancestor for synset in synsets for ancestor in wordnet.hypernym_path(synset))}
    is_related = not related.isdisjoint(wordnet.sense_synset[wordnet.senses(theirs)].tolist())
    return is_related or not own or ours[: _LEAST_SHARED + 1] == theirs[: _LEAST_SHARED + 1]


def _opposite_names(wordnet: WordNet, name: str, hidden: bool) -> Iterator[str]:
    words = name.split()
    for place, word in enumerate(words):
        number = wordnet.words.find(word)
        others = [wordnet.words[other] for other in wordnet.antonyms[number]] if number >= 0 and not hidden else []
        if number < 0:  # a word that WordNet has may only look negated, as "inflammable" does
            others += [word.removeprefix(prefix) for prefix in _NEGATIONS if word.startswith(prefix)]
        yield from (" ".join([*words[:place], other, *words[place + 1 :]]) for other in others)
