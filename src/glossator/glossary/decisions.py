"""Matches a reviewer's decisions to a glossary's terms, and applies them to the entries."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from glossator.english.spelling import key_of
from glossator.glossary.results import NONE, Decision, Entry, Glossary
from glossator.results import Definition, Sense, Senses
from glossator.wordnet import WordNet

HeadWord = Callable[[str], str | None]
"""The head word of the entry that a spelling belongs to, or None if the corpus does not use that spelling."""


class Decisions:
    """A decision may stand under any spelling, since an earlier draft may have had another for its head word.

    `refused` and `wanted` hold the `key_of` head words: those to leave out, and those to list however they rank.
    """

    def __init__(self, decisions: Iterable[Decision], head_word: HeadWord) -> None:
        self._matched: dict[str, Decision] = {}
        self._absent: list[Decision] = []
        self._notes: list[str] = []
        avoided = set()
        for decision in decisions:
            others = [head_word(term) for term in (*decision.avoid, *decision.synonyms)]
            avoided |= {key_of(head) for head in others[: len(decision.avoid)] if head}
            if head := head_word(decision.term):
                self._add(key_of(head), decision)
            elif decision.definition not in (None, NONE) and decision.verdict != "reject":
                self._absent.append(decision)
            elif decision.verdict or decision.is_about_entry or not any(others):
                self._notes.append(_unmatched(decision))
        rejected = {key for key, decision in self._matched.items() if decision.verdict == "reject"}
        self.wanted = {key for key, decision in self._matched.items() if decision.is_about_entry} - rejected
        self.refused = rejected | (avoided - self._matched.keys())

    def applied(self, entries: Iterable[Entry], wordnet: WordNet) -> Glossary:
        """The entries as decided, and after them the terms that only the reviewer has."""
        notes, senses = list(self._notes), Senses(wordnet)
        pairs = [(entry, self._matched.get(key_of(entry.term))) for entry in entries]
        pairs += [(_bare_entry(decision.term), decision) for decision in self._absent]
        decided = []
        for entry, decision in pairs:
            if decision and decision.sense:
                chosen = _chosen_sense(decision.sense, wordnet, senses)
                entry = replace(entry, senses=chosen)
                if not chosen and decision.sense != NONE:
                    notes.append(
                        f"the sense {decision.sense!r} chosen for {decision.term!r} is not in {wordnet.edition}"
                    )
            decided.append(_reworded(entry, decision) if decision else entry)
        return Glossary(tuple(decided), tuple(notes))

    def _add(self, key: str, decision: Decision) -> None:
        """Where two spellings disagree, the head word's decision holds."""
        earlier = self._matched.get(key)
        if earlier is None:
            self._matched[key] = decision
        elif key_of(decision.term) == key:
            self._matched[key] = decision.over(earlier)
        else:
            self._matched[key] = earlier.over(decision)


def _unmatched(decision: Decision) -> str:
    note = f"{decision.term!r} is in the review file, but not in the corpus"
    if "#" in decision.term:
        return f"{note}; a comment needs a line of its own"
    if "," in decision.term:
        return f"{note}; give each term a line of its own"
    return note


def _bare_entry(term: str) -> Entry:
    return Entry(term, "phrase" if " " in term else "acronym" if term.isupper() else "word")


def _chosen_sense(key: str, wordnet: WordNet, senses: Senses) -> tuple[Sense, ...]:
    sense = wordnet.sense_keys.find(key)
    if sense < 0:
        return ()
    return (senses.of(int(wordnet.sense_synset[sense]), 1.0, word=wordnet.sense_word[sense]),)


def _reworded(entry: Entry, decision: Decision) -> Entry:
    entry = replace(entry, decision=decision)
    if decision.expansion:
        entry = replace(entry, expansion=None if decision.expansion == NONE else decision.expansion)
    if decision.definition == NONE:
        entry = replace(entry, definition=None)
    elif decision.definition:
        entry = replace(entry, definition=Definition(decision.definition, 0, 0, "", 0, "reviewer"), example=None)
    return entry
