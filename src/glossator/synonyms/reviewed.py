"""Rules from a reviewer's decisions."""

from collections.abc import Iterator
from dataclasses import replace

from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.glossary.results import NONE, Decision
from glossator.mining.acronyms import expansion
from glossator.synonyms.evidence import is_distinct, words_in
from glossator.synonyms.results import Rule


def stated(corpus: Corpus, decision: Decision) -> Iterator[Rule]:
    """Its synonyms, and the terms that it replaces."""
    for other in (*decision.synonyms, *decision.avoid):
        if other != NONE:
            uses = sum(find(corpus, text).count for text in (decision.term, other))
            yield Rule(decision.term, other, "reviewed", True, uses)


def implied(corpus: Corpus, decision: Decision) -> Iterator[Rule]:
    """From its expansion and its sense."""
    term, wordnet = replace(find(corpus, decision.term), text=decision.term), corpus.wordnet
    long = decision.expansion
    if decision.verdict == "accept":
        long = long or decision.shown_expansion or expansion(corpus, term)
    if long and long != NONE:
        uses = term.count + (find(corpus, long).count if words_in(long) else 0)
        yield Rule(decision.term, long, "reviewed", is_distinct(corpus, term.text), uses)
    if decision.sense and (sense := wordnet.sense_keys.find(decision.sense)) >= 0:
        # The sense is the term's own, or that of a kind of which it is one. Either way, the others may mean more.
        words = [wordnet.spelling(one) for one in wordnet.synset_senses[wordnet.sense_synset[sense]].tolist()]
        is_own = decision.term.lower() in map(str.lower, words)
        for word in words if is_own else [wordnet.spelling(sense)]:
            uses = find(corpus, word).count
            if uses or not is_own:
                yield Rule(decision.term, word, "reviewed", False, term.count + uses)
