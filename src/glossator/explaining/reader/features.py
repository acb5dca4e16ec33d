"""What the reader's ranker weighs."""

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.names import shared_letters
from glossator.explaining.pool import Pool, pair_keys, places_in
from glossator.explaining.reader.glosses import HEAD, QUALIFIER, GlossBatch
from glossator.explaining.synsets import synset_columns
from glossator.mining.heads import Role
from glossator.ranking import Columns, FeatureSet

READER: FeatureSet[GlossBatch] = FeatureSet()

_ROLES = {role.name.lower(): int(role) for role in Role} | {"head": HEAD, "qualifier": QUALIFIER}
_MAIN_ROLES = ("genus", "head")
_CHILDREN, _OPENING = 48, 3


@READER.group
def synset(batch: GlossBatch) -> Columns:
    return synset_columns(batch.pool)


@READER.group
def named(batch: GlossBatch) -> Columns:
    """Whether the gloss or the term's name has a word of the candidate, and in what role."""
    pool, wordnet, words = batch.pool, batch.wordnet, batch.words
    at, senses = batch.senses
    synsets = wordnet.sense_synset[senses]
    places = pool.place(words.owners[at], synsets)
    weights = words.weights[at]
    priors = weights * np.sqrt(wordnet.sense_prior[senses])
    for name, role in _ROLES.items():
        own = words.roles[at] == role
        likely = pool.max_at(places[own], priors[own])
        yield name, pool.max_at(places[own], weights[own])
        yield f"{name}.prior", likely
        if name in _MAIN_ROLES:
            yield f"{name}.below", pool.best_child(likely)
            yield f"{name}.above", pool.best_parent(likely)
            yield f"{name}.lexfile", pool.share_of(pool.lexfiles, likely**2)
            yield f"{name}.exists", pool.max(likely)[pool.owners] > 0
    in_gloss = words.roles[at] < HEAD
    yield "early", pool.max_at(places, in_gloss / (1 + words.places[at]))
    yield "length", pool.max_at(places, words.lengths[at] - 1.0)
    yield "as_tagged", pool.max_at(places, 1.0 * (words.pos[at] == wordnet.synset_pos[synsets]))


@READER.group
def siblings(batch: GlossBatch) -> Columns:
    """How like the candidate's children the term is: their glosses open with its genus, or their names end alike."""
    pool, wordnet, words = batch.pool, batch.wordnet, batch.words
    parents, children = pool.linked(pool.inventory.down, _CHILDREN)
    at, opening = wordnet.gloss_words.take(children, _OPENING)
    keys = pair_keys(pool.owners[parents[at]], opening)

    def opening_with(role: int) -> Array:
        own = words.roles == role
        return pool.sum_at(parents[at], np.isin(keys, pair_keys(words.owners[own], words.words[own])))

    yield "genus", np.log1p(opening_with(Role.GENUS))
    yield "complement", np.log1p(opening_with(Role.COMPLEMENT))
    with_head = opening_with(HEAD)
    yield "head", with_head / (pool.sum(with_head)[pool.owners] + 1)

    at, names = wordnet.synset_words.take(children, 2)
    texts = [gloss.name for gloss in batch.glosses]
    endings = shared_letters(wordnet, texts, pool.owners[parents[at]], names, last=True)
    yield "same_end", pool.max_at(parents[at], endings)
    yield "same_ends", np.log1p(pool.sum_at(parents[at], endings > 3))


@READER.group
def overlap(batch: GlossBatch) -> Columns:
    """The words that the candidate's own gloss and name share with the term's."""
    pool, wordnet = batch.pool, batch.wordnet
    shared = overlap_with(batch, pool)
    yield "gloss", shared
    yield "gloss.gap", pool.gap(shared)
    at, senses = pool.senses
    texts = [gloss.name for gloss in batch.glosses]
    for name, last in (("same_start", False), ("same_end", True)):
        yield name, pool.max_at(at, shared_letters(wordnet, texts, pool.owners[at], wordnet.sense_word[senses], last))


@READER.group
def encoder(batch: GlossBatch) -> Columns:
    pool, encoded = batch.pool, batch.encoded
    if encoded is None:
        return
    queries = np.concatenate([encoded.vectors, encoded.hypernyms[:, None]], axis=1)
    *plain, projected = encoded.index.cosines(pool, queries)
    for name, cosines in zip(("whole", "gloss", "genus"), plain, strict=True):
        yield name, cosines
        yield f"{name}.gap", pool.gap(cosines)
    logits = projected * encoded.scales[pool.owners]
    yield "projected", projected
    yield "projected.gap", pool.gap(logits).clip(-15)
    yield "projected.above", pool.best_parent(np.sqrt(pool.softmax(logits)))
    yield "lexfile", encoded.lexfiles[pool.owners, pool.lexfiles].clip(-10)
    yield from encoded.nearest.relatives(pool)
    yield from encoded.nearest.votes(pool)


def overlap_with(batch: GlossBatch, pool: Pool) -> Array:
    """How much each candidate's gloss shares with the gloss that has its query's number."""
    at, words = pool.gloss_words
    ours = np.unique(pair_keys(batch.words.owners, batch.words.words))
    met = places_in(ours, pair_keys(pool.owners[at], words)) < len(ours)
    return np.sqrt(pool.sum_at(at[met], pool.inventory.rarity[words[met]]))
