"""Evidence from the sentence, for each shortlisted candidate of each use. Arrays are uses by candidates."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.corpus.stream import SENTENCE_END
from glossator.corpus.vectors import Vectors
from glossator.corpus.view import Corpus, Pairs
from glossator.disambiguating.disambiguator import chances, plain_evidence
from glossator.disambiguating.evidence import Batch
from glossator.grammar.surroundings import SLOTS, Surroundings
from glossator.grammar.uses import Use
from glossator.substituting.shortlists import WIDTH, Shortlist
from glossator.substituting.vocabulary import Vocabulary

_PROPOSALS, _COMMON = 30, 5000


def pair_counts(pairs: Pairs, firsts: Array, seconds: Array) -> Array:
    """A binary search in many rows at once. Forms outside the lexicon give 0."""
    firsts, seconds = np.broadcast_arrays(firsts, seconds)
    counts, inside = np.zeros(firsts.shape, np.float32), (firsts >= 0) & (firsts < len(pairs)) & (seconds >= 0)
    firsts, wanted = firsts[inside], seconds[inside].astype(np.int32)
    at = pairs.offsets[firsts]
    sizes = pairs.offsets[firsts + 1] - at
    if not sizes.any():
        return counts
    filled = sizes > 0
    for _ in range(int(sizes.max()).bit_length()):
        halves = sizes >> 1
        at += halves * (pairs.values.take(at + halves, mode="clip") <= wanted)
        sizes -= halves
    counts[inside] = pairs.counts.take(at, mode="clip") * (filled & (pairs.values.take(at, mode="clip") == wanted))
    return counts


def pair_evidence(vocabulary: Vocabulary, around: Surroundings, forms: Array) -> dict[str, Array]:
    """`forms` has the first and last word of each candidate, and in a last column those of the target."""
    corpus = vocabulary.corpus
    neighbours = np.where(around.forms == 0, SENTENCE_END, around.forms)
    shares = ((forms >= 0) * corpus.form_counts[forms]).astype(np.float32) / len(corpus.stream)
    columns: dict[str, Array] = {}
    total = np.zeros(forms.shape[:2], np.float32)
    for slot, place in SLOTS.items():
        side, distance = int(place >= REACH), 1 + slot.startswith("far")
        near, own = neighbours[:, place, None], forms[..., side]
        counts = pair_counts(corpus.pairs(distance), *((own, near) if side else (near, own)))
        seen = ((near >= 0) & (near < corpus.lexicon_size)) * corpus.form_counts[near]
        expected = shares[..., side] * seen.astype(np.float32)
        # Pointwise mutual information, drawn towards 0 where the corpus could not have shown the pair.
        information = np.log((counts + 1) / (expected + 1))
        total += information / distance
        columns |= {
            f"{slot} pairs": np.log1p(counts[:, :-1]),
            f"{slot} information": information[:, :-1],
            f"{slot} own information": information[:, -1:],
        }
    # As in "big and strong", either way round.
    own, others = forms[:, -1:], forms[:, :-1]
    chance = 2 * shares[:, :-1, 0] * shares[:, -1:, 1] * len(corpus.stream)
    joined = pair_counts(corpus.pairs(2), own[..., 1], others[..., 0])
    joined += pair_counts(corpus.pairs(2), others[..., 1], own[..., 0])
    return columns | {
        "information": _gap(total[:, :-1]),
        "joined": np.log((joined + 1) / (chance + 1)),
        "form frequency": np.log(shares[:, :-1].min(axis=2) * (len(corpus.stream) / vocabulary.millions) + 0.05),
    }


def vector_evidence(vectors: Vectors, around: Surroundings, lists: Sequence[Shortlist]) -> dict[str, Array]:
    values = np.empty((len(lists), WIDTH + 1, len(SLOTS) + 2), np.float32)
    for place, own in enumerate(lists):
        raw, scales = vectors.raw(own.rows)
        values[place, :-1, :-2] = raw[0] @ around.slots[place].T * scales[0]
        values[place, :-1, -2:] = raw[1] @ around.topics[place].T * scales[1]
    heads = np.array([own.head.vectors for own in lists])[..., None]
    values[:, -1] = np.hstack([around.slots @ heads[:, 0], around.topics @ heads[:, 1]])[..., 0]
    columns = {"slots": _gap(values[:, :-1, :-2] @ np.array([1, 0.5, 1, 0.5], np.float32))}
    for name, fits in zip([*SLOTS, "topic", "company"], values.transpose(2, 0, 1), strict=True):
        columns |= {f"{name} fit": fits[:, :-1], f"{name} gain": fits[:, :-1] - fits[:, -1:]}
    return columns


def sense_evidence(
    corpus: Corpus, around: Surroundings, uses: Sequence[Use], lists: Sequence[Shortlist]
) -> dict[str, Array]:
    """Each candidate's ties to the senses, weighed by their chances in this sentence."""
    names = lists[0].sense_names
    values, sureness = np.zeros((len(lists), WIDTH * len(names)), np.float32), np.zeros((len(lists), 1))
    known = [place for place, own in enumerate(lists) if len(own.by_sense)]
    if known:
        batch = Batch(corpus, [uses[n] for n in known], [lists[n].head.profile for n in known])
        shares = chances("senses-plain", batch, plain_evidence(batch, around, np.array(known))).astype(np.float32)
        sureness[known, 0] = np.maximum.reduceat(shares, batch.offsets[:-1])
        offsets = batch.offsets.tolist()
        for place, first, end in zip(known, offsets, offsets[1:], strict=False):
            values[place] = shares[first:end] @ lists[place].by_sense.reshape(end - first, -1)
    columns = {"sureness": sureness}
    for name, own in zip(names, values.reshape(len(lists), WIDTH, -1).transpose(2, 0, 1), strict=True):
        columns |= {f"{name} here": own, f"{name} here gap": _gap(own)}
    return columns


def between(vocabulary: Vocabulary, forms: Array, pos: str) -> Array:
    """The entries that the corpus would put in the middle of a window of forms."""
    corpus = vocabulary.corpus
    common = np.arange(min(corpus.lexicon_size, _COMMON))
    counts = corpus.form_counts[common] + 1.0
    scores = 0.7 * np.log(counts)
    for slot, place in SLOTS.items():
        near, distance = np.array(forms[place] or SENTENCE_END), 1 + slot.startswith("far")
        pairs = pair_counts(corpus.pairs(distance), *((common, near) if place >= REACH else (near, common)))
        scores += np.log((pairs + 1) / (counts * pairs.sum() / counts.sum() + 1))
    terms = corpus.terms_of(np.argsort(-scores, kind="stable")[: 10 * _PROPOSALS])
    entries = vocabulary.of_terms(terms[(terms >= 0) & (corpus.kinds[terms] == 0)])
    return entries[vocabulary.usual(entries, pos)][:_PROPOSALS]


def _gap(values: Array) -> Array:
    return values - values.max(axis=1, keepdims=True)
