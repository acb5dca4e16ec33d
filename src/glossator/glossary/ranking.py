"""Orders the candidates by how much a newcomer needs them."""

from dataclasses import dataclass, replace

import numpy as np

from glossator.corpus.view import Corpus
from glossator.glossary.candidates import Candidate
from glossator.glossary.english import English
from glossator.glossary.evidence import evidence
from glossator.glossary.spelling import key_of
from glossator.mining.acronyms import expansion
from glossator.ranking import Ranker
from glossator.tables import Array, top

_LEAST_CHANCE = 0.3
_DOUBT = 2.5  # the power of the chance: a doubtful term must be very common to come before a sure one


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    score: float
    expansion: str | None
    alias: Candidate | None = None
    """The acronym of a phrase, or the phrase of an acronym, whichever is used less."""

    @property
    def spellings(self) -> Candidate:
        return Candidate(self.candidate.spellings + (self.alias.spellings if self.alias else ()))


def ranked(corpus: Corpus, english: English, candidates: list[Candidate]) -> list[Ranked]:
    """The candidates that are likely enough to be terms, best first, with one place for an acronym and its phrase."""
    if not candidates:
        return []
    columns = evidence(corpus, english, candidates)
    chances = 1 / (1 + np.exp(-Ranker.named("glossary").scores(columns).clip(-30, 30)))
    scores = needs(chances, columns["uses"], columns["passages"])
    phrases = {one.key: one for one in candidates if one.main.length > 1 or "-" in one.main.text}
    found: dict[str, Ranked] = {}
    for place in top(scores, int(np.count_nonzero(scores))).tolist():
        one = candidates[place]
        long = expansion(corpus, one.main) if columns["expanded"][place] else None
        found.setdefault(one.key, Ranked(one, float(scores[place]), long))
    for short in [one for one in found.values() if one.expansion]:
        key = key_of(short.expansion or "")
        if phrase := phrases.pop(key, None) or phrases.pop(key.removesuffix("s"), None):
            score = max(short.score, found.pop(phrase.key).score if phrase.key in found else 0)
            joined = replace(short, score=score, alias=phrase)
            is_usual = short.candidate.count >= phrase.count
            found[short.candidate.key] = joined if is_usual else Ranked(phrase, score, None, short.candidate)
    return sorted(found.values(), key=lambda one: -one.score)


def needs(chances: Array, log_uses: Array, log_passages: Array) -> Array:
    """The chance that each candidate is a term, weighed by how often and how widely a reader will meet it."""
    met = 1 + log_uses + 2 * log_passages
    return np.where(chances >= _LEAST_CHANCE, chances**_DOUBT * met / met.max(), 0)
