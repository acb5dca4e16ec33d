"""Runs the default explainer: from questions to subjects, through the rankers, to explanations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from glossator.base.cores import in_parallel
from glossator.corpus.lookup import why_absent
from glossator.explaining import meanings
from glossator.explaining.batch import Pretrained, SubjectBatch
from glossator.explaining.in_context import with_sense_chances
from glossator.explaining.matching import GlossIndex
from glossator.explaining.reporting import explanations
from glossator.explaining.results import Explanation, Question
from glossator.explaining.stack import ranked
from glossator.explaining.subjects import Subject, subjects_of
from glossator.explaining.toolkit import Toolkit
from glossator.results import Senses

if TYPE_CHECKING:
    from glossator.pretrained.encoder import Encoder
    from glossator.pretrained.masked import MaskedModel
    from glossator.senses.ranker import SenseRanker

_BATCH, _LM_BATCH = 100, 24
_LEAST_TOP = 4  # for the senses of each meaning


class Explainer:
    def __init__(self, tools: Toolkit, senses: Senses, sense_ranker: Callable[[], "SenseRanker"]) -> None:
        """`sense_ranker` is asked for only when a known word comes with sentences."""
        self.tools, self._senses, self._sense_ranker = tools, senses, sense_ranker
        self._indexes: dict[Encoder, GlossIndex] = {}

    def explain(
        self, questions: Sequence[Question], hide: bool, encoder: "Encoder | None", lm: "MaskedModel | None", top: int
    ) -> list[Explanation]:
        """A hidden word must not reach a pretrained model, so `hide` is for corpus evidence alone."""
        size = _LM_BATCH if lm else _BATCH
        batches = [questions[start : start + size] for start in range(0, len(questions), size)]
        answer = partial(self._answer, hide, self.pretrained(encoder if questions else None, lm), top)
        return [result for batch in in_parallel(answer, batches, "Explaining", threads=not lm) for result in batch]

    def pretrained(self, encoder: "Encoder | None", lm: "MaskedModel | None") -> Pretrained:
        if encoder and encoder not in self._indexes:
            self._indexes[encoder] = GlossIndex(encoder, self.tools.inventory)
        return Pretrained(self._indexes[encoder] if encoder else None, lm)

    def subjects(self, questions: Sequence[Question], hide: bool) -> list[Subject]:
        subjects = subjects_of(self.tools, questions, hide)
        return with_sense_chances(subjects, self._sense_ranker)

    def _answer(self, hide: bool, pretrained: Pretrained, top: int, questions: Sequence[Question]) -> list[Explanation]:
        subjects = self.subjects(questions, hide)
        groups = [[one, *meanings.split(self.tools.corpus, one)] if one.has_evidence else [] for one in subjects]
        asked = [one for group in groups for one in group]
        batch = SubjectBatch(self.tools, asked, pretrained) if asked else None
        found = explanations(ranked(batch), self._senses, max(top, _LEAST_TOP)) if batch else []

        results, first = [], 0
        for question, subject, group in zip(questions, subjects, groups, strict=True):
            if batch and group:
                parts = range(first + 1, first + len(group))
                centroids = [batch.nearness.centroid(part) for part in parts]
                result = meanings.added(found[first], [found[part] for part in parts], centroids)
            else:
                result = self._unused(subject)
            results.append(replace(result, term=question.term, senses=result.senses[:top]))
            first += len(group)
        return results

    def _unused(self, subject: Subject) -> Explanation:
        reason = why_absent(self.tools.corpus, subject.text)
        return Explanation(subject.text, (), reason=f"{reason} (or give a --context that uses it, or its --definition)")
