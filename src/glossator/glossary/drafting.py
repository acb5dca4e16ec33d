"""Puts a glossary together from the ranked terms, their explanations and a reviewer's decisions."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from glossator.corpus.browse import vectors_of
from glossator.glossary.candidates import Candidates
from glossator.glossary.english import English
from glossator.glossary.entries import entry_of
from glossator.glossary.ranking import Ranked, ranked
from glossator.glossary.results import NO_SENSE, Decision, Entry, Glossary
from glossator.glossary.spelling import key_of
from glossator.mining.acronyms import expansion
from glossator.progress import track
from glossator.tables import top

if TYPE_CHECKING:
    from glossator.model import Model

POOL = 4000
_BATCH = 128
_LISTED = 0.75  # what is left of a term's score if a dictionary would have told its meaning
_RELATED, _LEAST_RELATED = 4, 0.3


class Drafter:
    """Remembers the terms and their entries, so that a second glossary, as after a decision, comes at once."""

    def __init__(self, model: "Model") -> None:
        self._model, self._corpus = model, model.corpus
        self._english = English.of(model.wordnet)
        self._candidates = Candidates(self._corpus, self._english)
        self._rankings: dict[int, list[Ranked]] = {}
        self._entries: dict[tuple[str, float], Entry] = {}
        self._lock = threading.Lock()

    def glossary(self, count: int, decisions: Mapping[str, Decision], rejected: bool) -> Glossary:
        with self._lock:
            order = self._ranking(max(POOL, 3 * count))
            asked, notes = self._asked_for(order, decisions)
            kept = [one for one in order if not _is_rejected(_decision(one, decisions))]
            chosen = self._best(kept, count)
            if rejected:
                least = chosen[-1].score if len(chosen) == count else 0
                asked += [one for one in order if one.score >= least and _is_rejected(_decision(one, decisions))]
            terms = list({one.candidate.key: one for one in [*asked, *chosen]}.values())
            entries = self._described(terms)
        entries = [
            self._decided(entry, _decision(one, decisions), notes) for one, entry in zip(terms, entries, strict=True)
        ]
        entries = self._related(terms, entries)
        return Glossary(tuple(sorted(entries, key=lambda entry: (-entry.score, entry.term))), tuple(notes))

    def _ranking(self, pool: int) -> list[Ranked]:
        if pool not in self._rankings:
            for _ in track([pool], "Finding terms", 1):
                self._rankings[pool] = ranked(self._corpus, self._english, self._candidates.best(pool))
        return self._rankings[pool]

    def _best(self, order: list[Ranked], count: int) -> list[Ranked]:
        """An explanation can only lower a score, so explaining stops once no later term could get in."""
        done = min(count, len(order))
        while True:
            scores = np.array([entry.score for entry in self._described(order[:done])])
            best = top(scores, count)
            rivals = sum(one.score > scores[best[-1]] + 1e-4 for one in order[done:])
            if not rivals:
                return [order[place] for place in best]
            done += -(-rivals // 2)

    def _asked_for(self, order: list[Ranked], decisions: Mapping[str, Decision]) -> tuple[list[Ranked], list[str]]:
        """The terms that a reviewer has accepted or worked on, however they rank; and notes on those that are gone."""
        by_key = {key: one for one in reversed(order) for key in _keys(one)}
        asked, notes = [], []
        for key, decision in decisions.items():
            if _is_rejected(decision):
                continue
            candidate = None if key in by_key else self._candidates.named(decision.term)
            one = by_key.get(candidate.key if candidate else key)
            if one is None and candidate:
                one = Ranked(candidate, 0.0, expansion(self._corpus, candidate.main))
            if one is None:
                notes.append(f"{decision.term!r} is in the review file, but not in the corpus")
            elif not _is_rejected(_decision(one, decisions)):
                asked.append(one)
        return asked, notes

    def _described(self, terms: Sequence[Ranked]) -> list[Entry]:
        new = [one for one in terms if (one.candidate.key, one.score) not in self._entries]
        starts = range(0, len(new), _BATCH)
        for start in track(starts, "Explaining terms", len(starts)):
            batch = new[start : start + _BATCH]
            explanations = self._model.explain_many([one.candidate.main.text for one in batch], top=3)
            for one, explanation in zip(batch, explanations, strict=True):
                score = one.score * (_LISTED + (1 - _LISTED) * (1 if one.expansion else explanation.novelty))
                entry = entry_of(self._corpus, replace(one, score=score), explanation)
                self._entries[one.candidate.key, one.score] = entry
        return [self._entries[one.candidate.key, one.score] for one in terms]

    def _decided(self, entry: Entry, decision: Decision | None, notes: list[str]) -> Entry:
        if decision is None:
            return entry
        wordnet, senses = self._model.wordnet, entry.senses
        if decision.sense == NO_SENSE:
            senses = ()
        elif decision.sense and (sense := wordnet.sense_keys.find(decision.sense)) >= 0:
            senses = (self._model.senses.of(int(wordnet.sense_synset[sense]), 1.0, word=wordnet.sense_word[sense]),)
        elif decision.sense:
            senses = ()
            notes.append(f"the sense {decision.sense!r} chosen for {decision.term!r} is not in {wordnet.edition}")
        return replace(entry, senses=senses, expansion=decision.expansion or entry.expansion, decision=decision)

    def _related(self, terms: Sequence[Ranked], entries: list[Entry]) -> list[Entry]:
        spaces = vectors_of(self._corpus, [one.candidate.main for one in terms])
        offered = np.array([entry.verdict != "reject" for entry in entries])
        linked = []
        for place, entry in enumerate(entries):
            scores = offered * (0.3 * (spaces[0] @ spaces[0][place]) + 0.7 * (spaces[1] @ spaces[1][place]))
            scores[place] = 0
            near = (entries[other].term for other in top(scores, _RELATED) if scores[other] >= _LEAST_RELATED)
            linked.append(replace(entry, related=tuple(near)))
        return linked


def _keys(one: Ranked) -> list[str]:
    """Under which a decision on this term may stand. An earlier draft may have had another of them for head word."""
    keys = [key_of(term.text) for term in one.spellings.spellings]
    return list(dict.fromkeys([*keys, *(key + "s" for key in keys if len(key) > 3)]))


def _decision(one: Ranked, decisions: Mapping[str, Decision]) -> Decision | None:
    """All that is decided under any of a term's spellings. Where they disagree, the head word's holds."""
    found = [decisions[key] for key in _keys(one) if key in decisions] if decisions else []
    fields = {name: value for decision in reversed(found) for name, value in decision.to_dict().items() if value}
    return Decision(**fields) if found else None


def _is_rejected(decision: Decision | None) -> bool:
    return decision is not None and decision.verdict == "reject"
