"""Writes ranked candidates up as explanations, with the evidence that a reader can check."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.clues import Source
from glossator.explaining.gathering import NEW, Gathered, judge_listed
from glossator.explaining.results import Explanation
from glossator.explaining.subjects import Subject, sentences_of
from glossator.mining import definitions
from glossator.ranking import Ranker
from glossator.ranking.candidates import best_each
from glossator.results import Reason, Senses

WEAK = 0.25
"""Below this confidence in its first sense, an explanation is called weak."""
_FEW_USES, _GOOD_DEFINITION, _EXAMPLES, _CLUES_SHOWN = 10, 0.4, 2, 7
_LEAST_VOTE, _TELLING = 0.04, 0.3

# How a clue is described when its word is in the sense, and when its word names a kind of the sense.
_PHRASING = {
    Source.NEIGHBOUR: ("used like", "used like kinds of it"),
    Source.POSITIONAL: ("used like", "used like kinds of it"),
    Source.TOPICAL: ("used like", "used like kinds of it"),
    Source.SAME_ENDING: ("used like", "used like kinds of it"),
    Source.JARGON: ("used like terms that end in",) * 2,
    Source.CLASS: ("said to be",) * 2,
    Source.GENUS: ("defined as",) * 2,
    Source.LISTED: ("listed with", "listed with kinds of it"),
    Source.ALIAS: ("listed with", "listed with kinds of it"),
    Source.BEFORE: ("used near",) * 2,
    Source.AFTER: ("used near",) * 2,
    Source.AROUND: ("used near",) * 2,
    Source.HEAD: ("named after",) * 2,
    Source.MODIFIER: ("named after",) * 2,
    Source.STEM: ("spelt like",) * 2,
    Source.RESPELLING: ("also written",) * 2,
    Source.ENCODER: ("the encoder suggests",) * 2,
    Source.LM: ("the language model suggests",) * 2,
}


def explanations(gathered: Gathered, scores: Array, ranker: Ranker, senses: Senses, top: int) -> list[Explanation]:
    pool, clues = gathered.pool, gathered.votes.clues
    corpus, words = pool.inventory.corpus, pool.inventory.wordnet.words
    novelties = judge_listed(pool, gathered.evidence["listed_sense"] > 0, scores).round(4).tolist()
    confidences = ranker.confidences(scores, pool.offsets)
    best, _ = best_each(pool.owners, scores, top)
    reasons = _reasons(gathered, best)
    around = clues.where(clues.sources == Source.AROUND)
    cuts, near = (
        owners.searchsorted(np.arange(len(pool.subjects) + 1)) for owners in (pool.owners[best], around.owners)
    )
    results = []
    for place, subject in enumerate(pool.subjects):
        ranked = best[cuts[place] : cuts[place + 1]]
        found = tuple(
            senses.of(
                synset,
                confidence,
                reasons.get(candidate, ()),
                subject.word if not subject.hidden else -1,
                subject.erased,
            )
            for candidate, synset, confidence in zip(
                ranked.tolist(), pool.synsets[ranked].tolist(), confidences[ranked].tolist(), strict=True
            )
        )
        weak = not found or found[0].confidence < WEAK
        result = Explanation(
            subject.text,
            found,
            uses=subject.uses,
            weak=weak,
            reason=_why_weak(subject, bool(found)) if weak else None,
            expansion=subject.expansion,
            expansions=subject.expansions,
            neighbours=gathered.nearness.neighbours(place),
            contexts=tuple(words[word] for word in around.words[near[place] : near[place + 1]][:8].tolist()),
            examples=tuple(sentences_of(corpus, subject, _EXAMPLES)),
        )
        if subject.definitions and subject.definitions[0].score >= _GOOD_DEFINITION:
            result = replace(result, definition=definitions.example(corpus, subject.term, subject.definitions[0]))
        if subject.word != subject.erased:
            result = replace(result, status="new" if novelties[place] > NEW else "listed", novelty=novelties[place])
        results.append(result)
    return results


def _why_weak(subject: Subject, has_senses: bool) -> str:
    if not has_senses:
        return f"nothing around {subject.text!r} points to a WordNet sense; add more text that uses it"
    if subject.uses < _FEW_USES:
        return f"the evidence is weak: only {subject.uses} use{'s' * (subject.uses > 1)} to go on"
    return "the evidence is weak: no sense stands out"


def _reasons(gathered: Gathered, shown: Array) -> dict[int, tuple[Reason, ...]]:
    """For each candidate that is shown, the strongest clues that voted for it or for one just below."""
    pool, votes, wordnet = gathered.pool, gathered.votes, gathered.pool.inventory.wordnet
    strong = np.flatnonzero(votes.weights * votes.shares > _LEAST_VOTE)
    at, parents = pool.inventory.up.take(votes.synsets[strong])
    voters = np.concatenate([strong, strong[at]])
    places = pool.place(votes.owners[voters], np.concatenate([votes.synsets[strong], parents]))
    kept = np.flatnonzero(np.isin(places, shown))
    kept = kept[best_each(places[kept], (votes.weights * votes.shares)[voters[kept]], _CLUES_SHOWN)[0]]
    found: dict[int, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for place in shown[gathered.evidence["listed_sense"][shown] > 0].tolist():
        found[place]["listed in WordNet for"][wordnet.words[pool.own_words[place]]] = None
    columns = (places[kept], votes.sources[voters[kept]], votes.senses[voters[kept]], kept >= len(strong))
    for place, source, sense, from_below in zip(*(column.tolist() for column in columns), strict=True):
        found[place][_PHRASING[source][from_below]][wordnet.words[wordnet.sense_word.item(sense)]] = None
    for name, matched in (("encoded.votes", "its definition"), ("encoded.below", "the definitions of its kinds")):
        for place in shown[gathered.evidence[name][shown] > 0].tolist() if name in gathered.evidence else ():
            found[place]["the encoder matches the term to"][matched] = None
    at, words = wordnet.gloss_words.take(pool.synsets[shown])
    telling = votes.clues.where(votes.clues.weights > _TELLING)
    met = np.isin(pool.owners[shown[at]] << 32 | words, telling.owners << 32 | telling.words)
    for place, word in zip(shown[at[met]].tolist(), words[met].tolist(), strict=True):
        found[place]["its definition mentions"][wordnet.words[word]] = None
    return {place: tuple(Reason(kind, tuple(items)) for kind, items in kinds.items()) for place, kinds in found.items()}
