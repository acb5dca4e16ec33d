"""Runs the default explainer: gathers evidence, ranks the candidates and writes up the answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from glossator.corpus.lookup import why_absent
from glossator.corpus.view import Corpus
from glossator.explaining import meanings
from glossator.explaining.gathering import Adviser, Gatherer
from glossator.explaining.reporting import explanations
from glossator.explaining.results import Explanation, Question
from glossator.explaining.subjects import Subject, subject_of
from glossator.progress import track
from glossator.ranking import Ranker
from glossator.results import Senses

if TYPE_CHECKING:
    from glossator.pretrained.encoder import Encoder
    from glossator.pretrained.masked import MaskedModel

_BATCH = 128
_SLOW_BATCH = 32
_LEAST_TOP = 4  # for the senses of each meaning


class Explainer:
    def __init__(self, corpus: Corpus, senses: Senses) -> None:
        self.corpus, self.senses = corpus, senses
        self._advisers: dict[object, Adviser] = {}

    @cached_property
    def gatherer(self) -> Gatherer:
        return Gatherer(self.corpus)

    def explain(
        self, questions: Sequence[Question], hide: bool, encoder: "Encoder | None", lm: "MaskedModel | None", top: int
    ) -> list[Explanation]:
        """A hidden word must not reach a pretrained model, so `hide` is for corpus evidence alone."""
        advisers = self.advisers(encoder, lm) if questions else {}
        size = _SLOW_BATCH if advisers else _BATCH
        starts, results = range(0, len(questions), size), []
        for start in track(starts, "Explaining", len(starts)) if len(starts) > 4 else starts:
            subjects = [subject_of(self.corpus, question, hide) for question in questions[start : start + size]]
            parts = [meanings.split(self.corpus, subject) for subject in subjects]
            asked = [one for subject, own in zip(subjects, parts, strict=True) for one in (subject, *own) if one.uses]
            found = iter(self._explained(asked, advisers, max(top, _LEAST_TOP)))
            for question, subject, own in zip(questions[start:], subjects, parts, strict=False):
                whole = next(found) if subject.uses else self._unused(subject)
                whole = meanings.added(self.corpus, whole, [next(found) for _ in own])
                results.append(replace(whole, term=question.term, senses=whole.senses[:top]))
        return results

    def advisers(self, encoder: "Encoder | None", lm: "MaskedModel | None") -> dict[str, Adviser]:
        if encoder and encoder not in self._advisers:
            from glossator.explaining.encoded import EncoderAdviser

            self._advisers[encoder] = EncoderAdviser(self.gatherer.atlas, encoder)
        if lm and lm not in self._advisers:
            from glossator.explaining.prompted import LanguageModelAdviser

            self._advisers[lm] = LanguageModelAdviser(self.gatherer.atlas, lm)
        return {name: self._advisers[model] for name, model in (("encoder", encoder), ("lm", lm)) if model}

    def _explained(self, subjects: Sequence[Subject], advisers: dict[str, Adviser], top: int) -> list[Explanation]:
        if not subjects:
            return []
        gathered = self.gatherer.gather(subjects, list(advisers.values()))
        scores, ranker = gathered.rank(), Ranker.named("explain-corpus")
        if not subjects[0].hidden:  # a last ranker, which has learnt from real jargon, hears the others
            ranker = Ranker.named("-".join(["explain-jargon", *advisers]))
            scores = ranker.scores(gathered.evidence)
        return explanations(gathered, scores, ranker.confidences(scores, gathered.pool.offsets), self.senses, top)

    def _unused(self, subject: Subject) -> Explanation:
        reason = why_absent(self.corpus, subject.text)
        return Explanation(subject.text, (), reason=f"{reason} (or give a sentence that uses it, with --context)")
