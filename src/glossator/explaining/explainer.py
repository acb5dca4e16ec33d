"""Runs the default explainer: gathers evidence, ranks the candidates and writes up the answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from glossator.base.cores import in_parallel
from glossator.base.tables import Array
from glossator.corpus.lookup import why_absent
from glossator.corpus.view import Corpus
from glossator.explaining import meanings
from glossator.explaining.gathering import Adviser, Gathered, Gatherer
from glossator.explaining.reporting import explanations
from glossator.explaining.results import Explanation, Question
from glossator.explaining.subjects import Subject, subject_of
from glossator.grammar.target import Target
from glossator.ranking import Ranker
from glossator.results import Senses

if TYPE_CHECKING:
    from glossator.disambiguating.results import Reading
    from glossator.pretrained.encoder import Encoder
    from glossator.pretrained.masked import MaskedModel

_BATCH = 100
_SLOW_BATCH = 24
_LEAST_TOP = 4  # for the senses of each meaning


class Explainer:
    def __init__(self, corpus: Corpus, senses: Senses, disambiguate: Callable[..., list["Reading"]]) -> None:
        self.corpus, self.senses, self._disambiguate = corpus, senses, disambiguate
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
        batches = [questions[start : start + size] for start in range(0, len(questions), size)]
        answer = partial(self._answer, hide, advisers, top)
        return [result for batch in in_parallel(answer, batches, "Explaining", threads=not lm) for result in batch]

    def advisers(self, encoder: "Encoder | None", lm: "MaskedModel | None") -> dict[str, Adviser]:
        if encoder and encoder not in self._advisers:
            from glossator.explaining.encoded import EncoderAdviser

            self._advisers[encoder] = EncoderAdviser(self.gatherer.inventory, encoder)
        if lm and lm not in self._advisers:
            from glossator.explaining.prompted import LanguageModelAdviser

            self._advisers[lm] = LanguageModelAdviser(self.gatherer.inventory, lm)
        return {name: self._advisers[model] for name, model in (("encoder", encoder), ("lm", lm)) if model}

    def _answer(
        self, hide: bool, advisers: dict[str, Adviser], top: int, questions: Sequence[Question]
    ) -> list[Explanation]:
        subjects = [subject_of(self.corpus, question, hide) for question in questions]
        parts = [meanings.split(self.corpus, subject) for subject in subjects]
        asked = [one for subject, own in zip(subjects, parts, strict=True) for one in (subject, *own) if one.uses]
        if asked:
            gathered = self.gatherer.gather(asked, list(advisers.values()))
            found = self._explained(gathered, advisers, max(top, _LEAST_TOP))
        results, place = [], 0
        for question, subject, own in zip(questions, subjects, parts, strict=True):
            if subject.uses:
                first, place = place, place + 1 + len(own)
                gists = [gathered.nearness.gist(part) for part in range(first + 1, place)]
                whole = meanings.added(found[first], found[first + 1 : place], gists)
            else:
                whole = self._unused(subject)
            results.append(replace(whole, term=question.term, senses=whole.senses[:top]))
        return results

    def _explained(self, gathered: Gathered, advisers: dict[str, Adviser], top: int) -> list[Explanation]:
        scores, ranker = gathered.rank(), Ranker.named("explain-corpus")
        if not gathered.pool.subjects[0].hidden:  # a last ranker, which has learnt from real jargon, hears the others
            ranker = Ranker.named("-".join(["explain-jargon", *advisers]))
            # It favours a field's broad classes. In general text, a plain new word is more like a hidden one.
            plain = np.array([one.word < 0 and not (one.expansion or one.given) for one in gathered.pool.subjects])
            kept = (
                np.float32(self.gatherer.inventory.generality * (0.5 if advisers else 1)) * plain[gathered.pool.owners]
            )
            scores = kept * scores + (1 - kept) * ranker.scores(gathered.evidence)
            self._share_out(gathered, scores)
        return explanations(gathered, scores, ranker, self.senses, top)

    def _share_out(self, gathered: Gathered, scores: Array) -> None:
        """In a user's sentences, the disambiguator knows best which listed sense is meant, if any is."""
        pool, wordnet = gathered.pool, self.corpus.wordnet
        for place, subject in enumerate(pool.subjects):
            first, end = pool.offsets[place : place + 2]
            listed = first + np.flatnonzero(gathered.evidence["listed_sense"][first:end])
            if subject.given and len(listed):
                lemma, chances = wordnet.words[subject.word], np.full(len(listed), 1e-3)
                targets = [Target(one.text, one.start, one.end, subject.pos, lemma) for one in subject.given]
                for sense in (sense for reading in self._disambiguate(targets, top=20) for sense in reading.senses):
                    synset = wordnet.sense_synset[wordnet.sense_keys.find(sense.key)]
                    chances[pool.synsets[listed] == synset] += sense.confidence
                scores[listed] = np.logaddexp.reduce(scores[listed]) + np.log(chances / chances.sum())

    def _unused(self, subject: Subject) -> Explanation:
        reason = why_absent(self.corpus, subject.text)
        return Explanation(subject.text, (), reason=f"{reason} (or give a sentence that uses it, with --context)")
