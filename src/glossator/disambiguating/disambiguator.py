"""Ranks each word's senses."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import compress
from operator import not_
from typing import TYPE_CHECKING

import numpy as np

from glossator.base.memo import Memo
from glossator.base.progress import WORTH_A_BAR, track
from glossator.base.tables import Array, top
from glossator.disambiguating.evidence import Batch, fits, habit_cues, habits, priors
from glossator.disambiguating.results import Reading
from glossator.explaining.results import Explanation, Question
from glossator.grammar.surroundings import Surroundings
from glossator.grammar.uses import Parser, Use
from glossator.ranking import Ranker, log_shares
from glossator.results import Senses
from glossator.senses.profiles import profiles

if TYPE_CHECKING:
    from glossator.pretrained.encoder import Encoder

_BATCH = 256
_CONTEXT = 500  # characters on each side of an unknown word
_log = logging.getLogger(__name__)


def plain_evidence(batch: Batch, around: Surroundings, places: Array) -> dict[str, Array]:
    """All the evidence that needs no encoder."""
    wordnet, (table, scale) = batch.corpus.wordnet, habits()
    return {
        **priors(batch, wordnet.sense_count[batch.senses], wordnet.sense_rank[batch.senses]),
        **fits(batch, around, places),
        **batch.contrasted({"habit": table[habit_cues(batch)].sum(axis=1) * scale}),
    }


def chances(ranker: str, batch: Batch, evidence: dict[str, Array]) -> Array:
    """They add up to 1 for each use."""
    field = np.concatenate([own.leanings for own in batch.profiles])
    return np.exp(log_shares(Ranker.named(ranker).scores(evidence) + field, batch.offsets))


class Disambiguator:
    def __init__(
        self,
        parser: Parser,
        senses: Senses,
        encoder: "Encoder | None",
        explain: Callable[..., list[Explanation]],
    ) -> None:
        self._parser, self._senses, self._encoder, self._explain = parser, senses, encoder, explain
        self._profiles = Memo(partial(profiles, parser.vectors), 5000)

    def read(self, uses: Sequence[Use], count: int) -> list[Reading]:
        starts = range(0, len(uses), _BATCH)
        steps = track(starts, "Disambiguating", len(starts), WORTH_A_BAR)
        return [reading for start in steps for reading in self._read(uses[start : start + _BATCH], count)]

    def _read(self, uses: Sequence[Use], count: int) -> list[Reading]:
        listed = self._profiles([(use.lemma, use.pos) for use in uses])
        corpus = self._parser.corpus
        # A caller who names the lemma asks for one of its senses.
        fit = [
            len(own.senses) and (use.target.lemma or not own.is_foreign) for use, own in zip(uses, listed, strict=True)
        ]
        batch = Batch(corpus, list(compress(uses, fit)), list(compress(listed, fit))) if any(fit) else None
        ranked = iter(self._ranked(batch, count) if batch else ())
        explained = iter(self._explained(list(compress(uses, map(not_, fit))), count) if not all(fit) else ())
        return [next(ranked if known else explained) for known in fit]

    def _ranked(self, batch: Batch, count: int) -> list[Reading]:
        wordnet = batch.corpus.wordnet
        evidence = plain_evidence(batch, Surroundings(self._parser, batch.uses), np.arange(len(batch.uses)))
        if self._matching:
            evidence |= self._matching(batch)
        shares = chances("senses" if self._matching else "senses-plain", batch, evidence)
        readings = []
        for use, first, end in zip(batch.uses, batch.offsets, batch.offsets[1:], strict=False):
            word = int(wordnet.sense_word[batch.senses[first]])
            rows = (first + top(shares[first:end], count)).tolist()
            senses = tuple(self._senses.of(batch.synsets.item(row), shares.item(row), word=word) for row in rows)
            readings.append(Reading(use.target.word, use.target.start, use.target.end, use.lemma, use.pos, senses))
        return readings

    @cached_property
    def _matching(self) -> Callable[[Batch], dict[str, Array]] | None:
        encoder, wordnet = self._encoder, self._parser.corpus.wordnet
        if encoder is None:
            return None
        from glossator.disambiguating.matching import Matcher, sense_vectors, use_vectors
        from glossator.pretrained.encoder import gloss_vectors

        matcher = Matcher.fitted()
        if matcher.fingerprint != encoder.fingerprint:
            _log.warning("senses of known words are ranked without %s: the weights suit the default", encoder.name)
            return None
        glosses = gloss_vectors(encoder, wordnet)
        return lambda batch: matcher.evidence(
            batch, use_vectors(encoder, batch.uses), sense_vectors(wordnet, glosses, batch.synsets)
        )

    def _explained(self, uses: Sequence[Use], count: int) -> list[Reading]:
        questions = []
        for use in uses:
            word, (before, after) = use.target.word, use.sides
            context = before[-_CONTEXT:] + word + after[:_CONTEXT]
            questions.append(Question(word, (context,), use.pos) if any(map(str.isalnum, word)) else None)
        answers = iter(self._explain(filter(None, questions), top=count))
        readings = []
        for use, question in zip(uses, questions, strict=True):
            target = use.target
            answer = next(answers) if question else Explanation(target.word, (), reason="the target is no word")
            fields = target.word, target.start, target.end, use.lemma, use.pos
            readings.append(Reading(*fields, answer.senses, False, answer.reason))
        return readings
