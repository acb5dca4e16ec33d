"""Puts a glossary together from the ranked terms, their explanations and a reviewer's decisions."""

import threading
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial

from glossator.base.progress import track
from glossator.corpus.view import Corpus
from glossator.english.general import English
from glossator.english.spelling import key_of
from glossator.explaining.results import Explanation, Question
from glossator.glossary.candidates import Candidates
from glossator.glossary.decisions import Decisions
from glossator.glossary.entries import entry_of
from glossator.glossary.ranking import LEAST_SCORE, Ranked, place_of, ranked
from glossator.glossary.results import Decision, Entry, Glossary
from glossator.mining.acronyms import expansion

POOL = 4000

Explain = Callable[[list[Question]], list[Explanation]]


class Drafter:
    """Remembers the terms and their entries, so that a second glossary, as after a decision, comes at once."""

    def __init__(self, corpus: Corpus, explain: Explain, explain_quickly: Explain) -> None:
        """`explain_quickly` helps to choose the terms, and `explain` describes those that are chosen."""
        self._corpus = corpus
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
                known = {key_of(term.text): one for one in reversed(order) for term in one.spellings.spellings}
                decided = Decisions(decisions.values(), partial(self._head_word, known))
                terms = self._chosen(order, count, decided.refused, decided.wanted)
            unranked = (decided.wanted | decided.refused) - {one.key for one in order}
            terms += [known[key] for key in unranked]
            terms = [one for one in terms if rejected or one.key not in decided.refused]
            self._describe([one for one in terms if one not in self._entries])
        terms.sort(key=place_of)
        return decided.applied([self._entries[one] for one in terms], self._corpus.wordnet)

    def _ranking(self, pool: int) -> list[Ranked]:
        if pool not in self._rankings:
            self._rankings[pool] = ranked(self._corpus, self._english, self._candidates.best(pool))
        return self._rankings[pool]

    def _head_word(self, known: dict[str, Ranked], text: str) -> str | None:
        """A term that is not ranked is added to those that are `known`."""
        key = key_of(text)
        one = known.get(key) or self._unranked(text) or known.get(key.removesuffix("s"))
        return known.setdefault(one.key, one).candidate.main.text if one else None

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


def _questions(terms: Sequence[Ranked]) -> list[Question]:
    return [Question(one.candidate.main.text) for one in terms]
