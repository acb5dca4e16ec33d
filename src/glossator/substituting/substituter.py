"""The default substituter: a shortlist for each lemma, which each sentence then ranks by the sense that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

import numpy as np

from glossator.base.cores import in_parallel
from glossator.base.progress import WORTH_A_BAR, track
from glossator.base.tables import Array
from glossator.disambiguating.disambiguator import Disambiguator, Resolved
from glossator.grammar.target import Target
from glossator.grammar.uses import Use
from glossator.pretrained.masked import MaskedModel
from glossator.ranking import Features, Ranker
from glossator.substituting.agreement import Slot
from glossator.substituting.batches import Shortlister, SubstituteBatch
from glossator.substituting.features import FEATURES
from glossator.substituting.language import LM_FEATURES, Predictor
from glossator.substituting.pasting import Gap, is_plural
from glossator.substituting.rereading import REREAD, REREAD_FEATURES, Rereading
from glossator.substituting.results import Column, Expansion, Substitute, Substitution
from glossator.substituting.shortlists import WIDTH

_BATCH, _LM_BATCH = 512, 128
_SURE_SENSE = 0.4

Ranked = list[tuple[str, str, float]]
"""Each substitute's text, lemma and score."""


@dataclass(frozen=True)
class RankedBatch:
    """Those of some uses that one corpus answers for."""

    places: list[int]  # among the uses
    batch: SubstituteBatch
    features: Features
    chances: Array


class Substituter:
    def __init__(self, disambiguator: Disambiguator) -> None:
        self._disambiguator, self._encoder = disambiguator, disambiguator.ranker.encoder
        self.parser = disambiguator.ranker.parser
        self._shortlister, self._predictor = cache(Shortlister), cache(Predictor)

    def substitute(self, targets: Sequence[Target], lm: MaskedModel | None, count: int) -> list[Substitution]:
        results = []
        for use, ranked in self._rank(self.parser.uses(targets), lm, count):
            target = use.target
            gap = Gap(target.text[: target.start], target.text[target.end :], is_plural=is_plural(use))
            substitutes = tuple(Substitute(*fields, gap.filled(fields[0])) for fields in ranked)
            reason = None
            if not ranked:
                reason = use.why_senseless or f"neither the corpus nor WordNet has a substitute for {target.word!r}"
            fields = target.text, target.start, target.end, target.word, use.lemma, use.pos
            results.append(Substitution(*fields, substitutes, reason))
        return results

    def expand(self, text: str, lm: MaskedModel | None, count: int) -> Expansion:
        columns = [
            Column(use.target.word, use.target.start, use.target.end, tuple(Substitute(*fields) for fields in ranked))
            for use, ranked in self._rank(self.parser.content(text), lm, count)
        ]
        return Expansion(text, tuple(columns))

    def _rank(self, uses: Sequence[Use], lm: MaskedModel | None, count: int) -> list[tuple[Use, Ranked]]:
        """On threads, the encoder reads one batch while Python works on another."""
        size = _LM_BATCH if lm else _BATCH
        batches = [uses[start : start + size] for start in range(0, len(uses), size)]
        ranked = in_parallel(partial(self._rank_batch, lm, count), batches, "Substituting", threads=not lm)
        return list(chain.from_iterable(ranked))

    def _rank_batch(self, lm: MaskedModel | None, count: int, uses: Sequence[Use]) -> list[tuple[Use, Ranked]]:
        """Each use comes back with the lemma of its sense."""
        results: list[tuple[Use, Ranked]] = [(use, []) for use in uses]
        asked = [n for n, use in enumerate(uses) if not use.why_senseless]
        for scored in self.scored([uses[n] for n in asked], lm, reread_from=0 if lm else None):
            batch, chances = scored.batch, scored.chances.astype(float).round(4).tolist()
            for place, use, found in zip(scored.places, batch.uses, fitting(scored, count), strict=True):
                results[asked[place]] = use, [(text, batch.lemmas[row], chances[row]) for row, text in found]
        return results

    def scored(self, uses: Sequence[Use], lm: MaskedModel | None, reread_from: float | None) -> Iterator[RankedBatch]:
        """The encoder rereads the candidates of each use whose best has at least the chance `reread_from`."""
        size = _LM_BATCH if lm else _BATCH
        starts = range(0, len(uses), size)
        for start in track(starts, "Substituting", len(starts), WORTH_A_BAR):
            for resolved in self._disambiguator.resolve(uses[start : start + size]):
                batch, features = self._batch(resolved, lm)
                places = [start + place for place in resolved.places]
                yield RankedBatch(places, batch, *self._weighed(batch, features, reread_from))

    def _batch(self, resolved: Resolved, lm: MaskedModel | None) -> tuple[SubstituteBatch, dict[str, Array]]:
        shortlister, uses = self._shortlister(resolved.ranker), resolved.batch.candidates.uses
        if lm is None:
            batch = shortlister.batch(resolved)
            return batch, FEATURES(batch)
        predictions = self._predictor(lm, self.parser).predict(uses)
        batch = shortlister.batch(resolved, predictions.proposals(uses))
        return batch, FEATURES(batch) | LM_FEATURES((predictions, batch))

    def _weighed(
        self, batch: SubstituteBatch, features: dict[str, Array], reread_from: float | None
    ) -> tuple[Features, Array]:
        ranker = Ranker.named("substitutes")
        chances = ranker.confidences(ranker.scores(features), batch.offsets, ranker.lacking(features))
        if reread_from is None or not self._encoder:
            return features, chances
        is_reread = (batch.max(chances) >= reread_from)[batch.owners]
        rows, _ = batch.best(chances, REREAD)
        features |= REREAD_FEATURES(Rereading(self._encoder, batch, rows[is_reread[rows]]))
        again = ranker.confidences(ranker.scores(features), batch.offsets, ranker.lacking(features))
        return features, np.where(is_reread, again, chances)


def fitting(scored: RankedBatch, count: int) -> Iterator[list[tuple[int, str]]]:
    """For each use, the best candidates that differ and suit its sense and grammar: their rows, and their texts."""
    batch = scored.batch
    order = batch.best(scored.chances, WIDTH)[0].tolist()
    is_barred = (batch.is_of_another_meaning & (batch.sureness > _SURE_SENSE)).tolist()
    information, own_information = (values.tolist() for values in batch.pairs["right"][1:])
    for use, rows in zip(batch.uses, batch.slices(), strict=True):
        slot, seen = Slot(batch.vocabulary.parser, use), {use.target.word.lower()}
        found: list[tuple[int, str]] = []
        for row in order[rows]:
            text = batch.texts[row]
            if is_barred[row] or text.lower() in seen:
                continue
            if slot.takes(text, batch.lemmas[row], information[row], own_information[row]):
                seen.add(text.lower())
                found.append((row, slot.written(text)))
                if len(found) == count:
                    break
        yield found
