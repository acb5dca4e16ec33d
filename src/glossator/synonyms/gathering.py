"""Gathers the rules of all kinds, and gives a reviewer the last word."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from glossator.english.spelling import key_of
from glossator.exporting.results import Rule
from glossator.glossary.results import Decision
from glossator.synonyms import acronyms, broader, neighbours, reviewed, spellings
from glossator.synonyms.evidence import words_in

if TYPE_CHECKING:
    from glossator.model import Model


def gather(model: "Model", decisions: Mapping[str, Decision], with_broader: bool) -> list[Rule]:
    """One rule for a pair of terms. The reviewed come first, then the most used."""
    corpus = model.corpus
    rejected = {key for key, decision in decisions.items() if decision.verdict == "reject"}
    expanded = {key for key, decision in decisions.items() if decision.expansion}
    placed = {key for key, decision in decisions.items() if decision.sense}
    found = [rule for key in decisions if key not in rejected for rule in reviewed.rules(corpus, decisions[key])]
    found += [rule for rule in acronyms.rules(corpus) if not _is_among(rule.term, expanded)]
    found += [*spellings.rules(corpus), *neighbours.rules(corpus)]
    if with_broader:
        terms = [entry.term for entry in model.glossary(review=False).entries]
        terms += [decision.term for decision in decisions.values() if decision.verdict == "accept"]
        found += broader.rules(model, [term for term in terms if not _is_among(term, placed)])
    pairs: dict[frozenset[tuple[str, ...]], Rule] = {}
    for rule in found:
        pair = frozenset(map(words_in, (rule.term, rule.synonym)))
        if len(pair) == 2 and not _is_among(rule.term, rejected) and not _is_among(rule.synonym, rejected):
            pairs.setdefault(pair, rule)
    return sorted(pairs.values(), key=lambda rule: (rule.kind != "reviewed", -rule.uses, rule.term, rule.synonym))


def _is_among(term: str, keys: set[str]) -> bool:
    """In either number."""
    key = key_of(term)
    return not keys.isdisjoint((key, key + "s", key[:-1] if term.endswith("s") else key))
