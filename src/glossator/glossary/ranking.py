"""Orders the candidates by how much a newcomer needs them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glossator.corpus.view import Corpus
from glossator.english.general import English
from glossator.english.spelling import key_of
from glossator.glossary.candidates import Candidate
from glossator.glossary.evidence import evidence
from glossator.mining.acronyms import expansion
from glossator.ranking import Ranker

LEAST_SCORE = 0.05
_NEVER = -30.0
_FRAGMENT = 0.8  # what is part of one longer expression this often is no term by itself
_LEAST_PROSE = 0.12  # of the uses that stand among English function words, and not in code or a foreign page
_SURE = 0.93  # chances above this tell only how easily a kind of term is recognised
_DOUBT = 2  # the power of the chance: a doubtful term must be very common to come before a sure one
_ACRONYM = 0.9  # a glossary needs concepts more than it needs abbreviations
# A WordNet word's log-odds of being a term move with the chance that its meaning here is new.
_NOVELTY_SLOPE, _USUAL_NOVELTY = 2.5, 0.4
_LISTED = 0.85  # what is left of a term's score if a dictionary would have told its meaning


@dataclass(frozen=True, eq=False)
class Ranked:
    candidate: Candidate
    odds: float = _NEVER
    """The log-odds that it is a term."""
    reach: float = 0.0
    """How often and how widely a reader will meet it, from 0 to 1."""
    listed: bool = False
    """Whether it is a WordNet word, and no acronym that only looks like one."""
    expansion: str | None = None
    alias: Candidate | None = None
    """The acronym of a phrase, or the phrase of an acronym, whichever is used less."""
    novelty: float | None = None
    """Of a listed word. Until that is known, `score` is the most that it can be."""

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def spellings(self) -> Candidate:
        return Candidate(self.candidate.spellings + (self.alias.spellings if self.alias else ()))

    @cached_property
    def score(self) -> float:
        """How much a newcomer needs it."""
        odds, weight = self.odds, _ACRONYM if self.candidate.main.text.isupper() else 1
        if self.listed:
            novelty = 1 if self.novelty is None else self.novelty
            odds += _NOVELTY_SLOPE * (novelty - _USUAL_NOVELTY)
            weight *= _LISTED + (1 - _LISTED) * novelty
        return round(weight * self.reach * min(1 / (1 + math.exp(-odds)) / _SURE, 1) ** _DOUBT, 4)


def ranked(corpus: Corpus, english: English, candidates: list[Candidate]) -> list[Ranked]:
    """The candidates that could be terms, best first, with one place for an acronym and its phrase."""
    if not candidates:
        return []
    columns = evidence(corpus, english, candidates)
    odds = Ranker.named("glossary").scores(columns).clip(min=_NEVER)
    inside = np.max([columns["nested before"], columns["nested after"], columns["joined"] ** 2], axis=0)
    odds[(inside > _FRAGMENT) | (columns["prose"] < _LEAST_PROSE)] = _NEVER
    reach = 1 + columns["uses"] + 2 * columns["passages"]
    listed = (columns["listed"] > columns["expanded"]).tolist()
    everything = map(Ranked, candidates, odds.tolist(), (reach / reach.max()).tolist(), listed)
    found: dict[str, Ranked] = {}
    for one, is_short in sorted(zip(everything, columns["expanded"], strict=True), key=lambda pair: -pair[0].score):
        if one.score >= LEAST_SCORE and one.key not in found:
            found[one.key] = replace(one, expansion=expansion(corpus, one.candidate.main)) if is_short else one
    phrases = {one.key: one for one in candidates if one.main.length > 1 or "-" in one.main.text}
    for short in [one for one in found.values() if one.expansion]:
        key = key_of(short.expansion or "")
        if short.key in found and (phrase := phrases.pop(key, None) or phrases.pop(key[:-1], None)):
            best = max(short, found.pop(phrase.key, short), key=lambda one: one.odds)
            if short.candidate.count >= phrase.count:
                found[short.key] = replace(short, odds=best.odds, alias=phrase)
            else:
                found[short.key] = Ranked(phrase, best.odds, best.reach, alias=short.candidate)
    return sorted(found.values(), key=place_of)


def place_of(one: Ranked) -> tuple[float, str]:
    return -one.score, one.candidate.main.text
