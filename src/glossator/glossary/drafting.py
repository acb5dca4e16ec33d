"""Puts a glossary together from the ranked terms, their explanations and a reviewer's decisions."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from glossator.corpus.browse import vectors_of
from glossator.corpus.view import Corpus
from glossator.explaining.results import Explanation, Question
from glossator.glossary.candidates import Candidates
from glossator.glossary.english import English
from glossator.glossary.entries import entry_of
from glossator.glossary.ranking import LEAST_SCORE, Ranked, place_of, ranked
from glossator.glossary.results import NO_SENSE, Decision, Entry, Glossary
from glossator.glossary.spelling import key_of
from glossator.mining.acronyms import expansion
from glossator.progress import track
from glossator.results import Senses
from glossator.tables import top

POOL = 4000
_RELATED, _LEAST_RELATED = 4, 0.2

Explain = Callable[[list[Question]], list[Explanation]]


class Drafter:
    """Remembers the terms and their entries, so that a second glossary, as after a decision, comes at once."""

    def __init__(self, corpus: Corpus, senses: Senses, explain: Explain, explain_quickly: Explain) -> None:
        """`explain_quickly` helps to choose the terms, and `explain` describes those that are chosen."""
        self._corpus, self._senses = corpus, senses
        self._explain, self._explain_quickly = explain, explain_quickly
        self._english = English.of(corpus.wordnet)
        self._candidates = Candidates(corpus, self._english)
        self._rankings: dict[int, list[Ranked]] = {}
        self._entries: dict[Ranked, Entry] = {}
        self._named: dict[str, Ranked | None] = {}
        self._lock = threading.Lock()

    def glossary(self, count: int, decisions: Mapping[str, Decision], rejected: bool) -> Glossary:
        with self._lock:
            for _ in track([count], "Finding terms", 1):
                order = self._ranking(count, decisions)
            asked, notes = self._asked_for(order, decisions)
            chosen = _first(order, count, decisions)
            shown = (one for one in chosen if rejected or not _is_rejected(_decision(one, decisions)))
            terms = list({one.candidate.key: one for one in [*asked, *shown]}.values())
            self._describe([one for one in terms if one not in self._entries])
        entries = [self._decided(self._entries[one], _decision(one, decisions), notes) for one in terms]
        entries = self._related(terms, entries)
        return Glossary(tuple(sorted(entries, key=lambda entry: (-entry.score, entry.term))), tuple(notes))

    def _ranking(self, count: int, decisions: Mapping[str, Decision]) -> list[Ranked]:
        """Novelty can only lower a score, so it is worked out for no word that could not get in anyway."""
        pool = max(POOL, 3 * count)
        if pool not in self._rankings:
            self._rankings[pool] = ranked(self._corpus, self._english, self._candidates.best(pool))
        order = self._rankings[pool]
        while True:
            needed = [*_first(order, count, decisions), *(one for one in order if _decision(one, decisions))]
            unsure = list(dict.fromkeys(one for one in needed if one.listed and one.novelty is None))
            if not unsure:
                return order
            told = zip(unsure, self._explain_quickly(_questions(unsure)), strict=True)
            settled = {one: replace(one, novelty=explanation.novelty) for one, explanation in told}
            order[:] = sorted((settled.get(one, one) for one in order), key=place_of)

    def _asked_for(self, order: list[Ranked], decisions: Mapping[str, Decision]) -> tuple[list[Ranked], list[str]]:
        """The terms that a reviewer has accepted or worked on, however they rank; and notes on those that are gone."""
        by_key = {key: one for one in reversed(order) for key in _keys(one)}
        asked, notes = [], []
        for key, decision in decisions.items():
            if _is_rejected(decision):
                continue
            one = by_key.get(key) or self._unranked(decision.term)
            one = one and by_key.get(one.candidate.key, one)
            if one is None:
                notes.append(f"{decision.term!r} is in the review file, but not in the corpus")
            elif not _is_rejected(_decision(one, decisions)):
                asked.append(one)
        return asked, notes

    def _unranked(self, text: str) -> Ranked | None:
        if text not in self._named:
            found = self._candidates.named(text)
            self._named[text] = found and Ranked(found, expansion=expansion(self._corpus, found.main))
        return self._named[text]

    def _describe(self, terms: Sequence[Ranked]) -> None:
        for one, explanation in zip(terms, self._explain(_questions(terms)), strict=True):
            self._entries[one] = entry_of(self._corpus, one, explanation)

    def _decided(self, entry: Entry, decision: Decision | None, notes: list[str]) -> Entry:
        if decision is None:
            return entry
        wordnet, senses = self._corpus.wordnet, entry.senses
        if decision.sense == NO_SENSE:
            senses = ()
        elif decision.sense and (sense := wordnet.sense_keys.find(decision.sense)) >= 0:
            senses = (self._senses.of(int(wordnet.sense_synset[sense]), 1.0, word=wordnet.sense_word[sense]),)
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


def _questions(terms: Sequence[Ranked]) -> list[Question]:
    return [Question(one.candidate.main.text) for one in terms]


def _first(order: list[Ranked], count: int, decisions: Mapping[str, Decision]) -> list[Ranked]:
    """The best `count` terms, and the rejected ones that stand among them."""
    chosen = []
    for one in order:
        if not count or one.score < LEAST_SCORE:
            break
        chosen.append(one)
        count -= not _is_rejected(_decision(one, decisions))
    return chosen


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
