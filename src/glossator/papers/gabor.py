"""Explanations and choices by the reconstruction networks of Gábor, Gyenes and Lőrincz (2005)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from glossator.base.errors import InputError
from glossator.base.tables import Array, top
from glossator.corpus.view import Corpus
from glossator.explaining.results import Choice, Explanation, Question
from glossator.papers.layers import Layers, Posed
from glossator.papers.nearness import NearWords
from glossator.papers.results import Convergence, Trace
from glossator.papers.settings import NetworkSettings
from glossator.papers.vocabulary import NetworkVocabulary
from glossator.results import Reason, Sense, Senses

_NEAR_WORDS_SHOWN = 10
_CAVEAT = "a confidence here is the sense's share of all activity, not a probability"


def lead(scores: Sequence[float | None]) -> float:
    """How far the best score is ahead: (best - second) / (|best| + |second|), or 1 if it has no rival."""
    best, *rest = sorted((score for score in scores if score is not None), reverse=True)
    return (best - rest[0]) / (abs(best) + abs(rest[0]) or 1) if rest else 1.0


class Networks:
    """Keep one for a model's life: it counts the near word lists of a variant when they are first needed."""

    def __init__(self, corpus: Corpus, senses: Senses) -> None:
        self._corpus, self._senses = corpus, senses
        self._vocabulary = lru_cache(None)(lambda extended, control: NetworkVocabulary.of(corpus, extended, control))
        self._nearness = lru_cache(4)(
            lambda extended, measure, length: NearWords(corpus, self._vocabulary(extended, False), measure, length)
        )

    def explain(
        self, questions: Sequence[Question], settings: NetworkSettings, hide: bool, count: int
    ) -> list[Explanation]:
        layers = self._open_layers(settings, questions)
        settled = layers.settled(layers.pose(question.term, hide, question.pos) for question in questions)
        return [
            self._explanation(layers, posed, activities, question.pos, count)
            for question, (posed, activities) in zip(questions, settled, strict=True)
        ]

    def choose(
        self, questions: Sequence[tuple[str, tuple[str, ...]]], settings: NetworkSettings, hide: bool
    ) -> list[Choice]:
        if not all(options for _, options in questions):
            raise InputError("there are no options to choose from; give at least one")
        layers = self._layers(settings)
        settled = layers.settled(layers.pose(term, hide, options=options) for term, options in questions)
        return [_choice(layers, *pair, options) for (_, options), pair in zip(questions, settled, strict=True)]

    def convergence(self, question: Question, settings: NetworkSettings, hide: bool, count: int) -> Convergence:
        layers = self._open_layers(settings, [question])
        posed = layers.pose(question.term, hide, question.pos)
        history, allowed = np.stack([step[:, 0] for step in layers.steps([posed])]), posed.stimulus.allowed
        leaders = self._leaders(layers, posed, np.where(allowed, history[-1], np.nan), question.pos, count)
        if not leaders:
            return Convergence(question.term, (), reason=layers.why_silent(posed))
        traces = tuple(Trace(sense, tuple(history[:, node].tolist())) for node, sense in leaders.items())
        rest = np.setdiff1d(np.flatnonzero(allowed), list(leaders))
        others = np.fmax.reduce(history[:, rest], axis=1, initial=0)
        return Convergence(question.term, traces, tuple(others.tolist()), int(allowed.sum()))

    def _layers(self, settings: NetworkSettings) -> Layers:
        extended, first_order = settings.vocabulary == "extended", settings.method == "ngd"
        vocabulary = self._vocabulary(extended, first_order or settings.method == "control")
        if not len(vocabulary.words):
            raise InputError("the corpus has none of the words of this vocabulary; add more text")
        nearness = self._nearness(extended, "ngd" if first_order else settings.measure, settings.near_words)
        return Layers(self._corpus, vocabulary, nearness, settings)

    def _open_layers(self, settings: NetworkSettings, questions: Sequence[Question]) -> Layers:
        """For questions that come with no options."""
        if settings.constraint == "candidates":
            raise InputError("only choose has candidates; use the constraint 'none' or 'pos'")
        if settings.constraint == "pos" and not all(question.pos for question in questions):
            raise InputError("the constraint 'pos' needs the term's part of speech; give it as pos")
        if any(question.contexts or question.definition for question in questions):
            raise InputError(f"the method {settings.method} reads the whole corpus; give it no context or definition")
        return self._layers(settings)

    def _explanation(self, layers: Layers, posed: Posed, activities: Array, pos: str | None, count: int) -> Explanation:
        leaders = self._leaders(layers, posed, activities, pos, max(count, 2))
        reason = _doubt(activities[list(leaders)].tolist(), layers.settings) if leaders else layers.why_silent(posed)
        listed = len(layers.words(posed.text)) > len(posed.erased)
        return Explanation(
            posed.text,
            () if reason else tuple(leaders.values())[:count],
            uses=posed.term.count,
            status="listed" if listed else "unknown",
            novelty=float(not listed),
            reason=reason or _CAVEAT,
            contexts=self._strongest(layers, posed.stimulus.features),
        )

    def _leaders(
        self, layers: Layers, posed: Posed, activities: Array, pos: str | None, count: int
    ) -> dict[int, Sense]:
        """The most active nodes, each shown as a different synset."""
        vocabulary, wordnet, synsets = layers.vocabulary, self._corpus.wordnet, layers.vocabulary.synsets[pos]
        active = np.flatnonzero(activities > 0)
        active = active[top(activities[active], len(active))]
        firsts = np.sort(np.unique(synsets[active], return_index=True)[1])
        nodes, total, leaders = active[firsts[:count]], activities[active].sum(), {}
        tags = vocabulary.tags[:, nodes].toarray()
        tags[posed.stimulus.erased] = 0
        for node, word in zip(nodes.tolist(), vocabulary.words[tags.argmax(axis=0)].tolist(), strict=True):
            synset, activity = int(synsets[node]), float(activities[node])
            hidden = int(np.intersect1d(wordnet.synset_words[synset], posed.erased).max(initial=-1))
            reasons = (Reason("activity", (f"{activity:.3g}",)),)
            leaders[node] = self._senses.of(synset, float(activity / total), reasons, word, hidden)
        return leaders

    def _strongest(self, layers: Layers, features: Array) -> tuple[str, ...]:
        near = np.flatnonzero(features > 0)
        words = layers.vocabulary.words[near[top(features[near], _NEAR_WORDS_SHOWN)]]
        return tuple(self._corpus.wordnet.words[word] for word in words.tolist())


def _choice(layers: Layers, posed: Posed, activities: Array, options: tuple[str, ...]) -> Choice:
    """An option scores the highest activity among its synsets."""
    highest = np.array([np.fmax.reduce(activities[nodes], initial=np.nan) for nodes in posed.options])
    scores = tuple(None if np.isnan(score) else score for score in highest.tolist())
    reason = _doubt(scores, layers.settings) if any(scores) else layers.why_silent(posed)
    return Choice(posed.text, None if reason else options[np.nanargmax(highest)], options, scores, reason)


def _doubt(scores: Sequence[float | None], settings: NetworkSettings) -> str | None:
    if lead(scores) >= settings.margin:
        return None
    return f"the best answer leads by {lead(scores):.2f}, less than the margin of {settings.margin:g}"
