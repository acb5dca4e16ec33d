"""Rules from a reviewer's decisions."""

from collections.abc import Iterator
from dataclasses import replace

from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.exporting.results import Rule
from glossator.glossary.results import NONE, Decision
from glossator.mining.acronyms import expansion
from glossator.synonyms.evidence import is_distinct, words_in


def rules(corpus: Corpus, decision: Decision) -> Iterator[Rule]:
    term, wordnet = replace(find(corpus, decision.term), text=decision.term), corpus.wordnet
    long = decision.expansion or (expansion(corpus, term) if decision.verdict == "accept" else None)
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
