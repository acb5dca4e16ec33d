"""Puts a glossary together from the ranked terms, their explanations and a reviewer's decisions."""

import threading
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np

from glossator.base.progress import track
from glossator.base.tables import top
from glossator.corpus.browse import vectors_of
from glossator.corpus.view import Corpus
from glossator.english.general import English
from glossator.english.spelling import key_of
from glossator.explaining.results import Explanation, Question
from glossator.glossary.candidates import Candidates
from glossator.glossary.entries import entry_of
from glossator.glossary.ranking import LEAST_SCORE, Ranked, place_of, ranked
from glossator.glossary.results import NO_SENSE, Decision, Entry, Glossary
from glossator.mining.acronyms import expansion
from glossator.results import Senses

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
                order = self._ranking(max(POOL, 3 * count))
                decided, unranked, notes = self._matched(order, decisions)
                refused = {key for key, decision in decided.items() if decision.verdict == "reject"}
                terms = self._chosen(order, count, refused, decided.keys() - refused)
            terms = [one for one in terms + unranked if rejected or one.key not in refused]
            self._describe([one for one in terms if one not in self._entries])
        terms.sort(key=place_of)
        entries = [self._decided(self._entries[one], decided.get(one.key), notes) for one in terms]
        return Glossary(tuple(self._related(terms, entries)), tuple(notes))

    def _ranking(self, pool: int) -> list[Ranked]:
        if pool not in self._rankings:
            self._rankings[pool] = ranked(self._corpus, self._english, self._candidates.best(pool))
        return self._rankings[pool]

    def _matched(
        self, order: list[Ranked], decisions: Mapping[str, Decision]
    ) -> tuple[dict[str, Decision], list[Ranked], list[str]]:
        """The decisions by the keys of their entries; their terms that are not ranked; notes on those that are gone.

        A decision may stand under any spelling, since an earlier draft may have had another for its head word.
        """
        known = {key_of(term.text): one for one in reversed(order) for term in one.spellings.spellings}
        decided: dict[str, Decision] = {}
        unranked, notes = [], []
        for key, decision in decisions.items():
            one = known.get(key) or self._unranked(decision.term) or known.get(key.removesuffix("s"))
            if one is None:
                if decision.verdict != "reject":
                    notes.append(f"{decision.term!r} is in the review file, but not in the corpus")
                continue
            if one.key not in known:
                unranked.append(one)
            one = known.setdefault(one.key, one)
            pair = [decided.get(one.key, decision), decision][:: 1 if key == one.key else -1]  # the head word's holds
            decided[one.key] = Decision(**{name: x for part in pair for name, x in part.to_dict().items() if x})
        return decided, unranked, notes

    def _unranked(self, text: str) -> Ranked | None:
        if text not in self._named:
            found = self._candidates.named(text)
            self._named[text] = Ranked(found, expansion=expansion(self._corpus, found.main)) if found else None
        return self._named[text]

    def _chosen(self, order: list[Ranked], count: int, refused: Set[str], wanted: Set[str]) -> list[Ranked]:
        """The best `count` terms, the refused ones that stand among them, and the wanted ones however they rank.

        Novelty can only lower a score, so it is worked out for no word that could not get in anyway.
        """
        while True:
            chosen, room = [], count
            for one in order:
                if (room > 0 and one.score >= LEAST_SCORE) or one.key in wanted:
                    chosen.append(one)
                    room -= one.key not in refused
            unsure = [one for one in chosen if one.listed and one.novelty is None]
            if not unsure:
                return chosen
            told = zip(unsure, self._explain_quickly(_questions(unsure)), strict=True)
            settled = {one: replace(one, novelty=explanation.novelty) for one, explanation in told}
            order[:] = sorted((settled.get(one, one) for one in order), key=place_of)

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
