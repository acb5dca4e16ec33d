"""Finds a glossary's terms in a text."""

import re
from collections.abc import Iterable, Iterator

from glossator.english.spelling import key_of, keys_of
from glossator.glossary.results import Entry

WORD = re.compile(r"[^\W_]+(?:[-/&.'][^\W_]+)*\+*|\S")
_LONGEST_NAME = 5  # words


class Mentions:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._named: dict[str, tuple[str, bool]] = {}
        for entry in sorted(entries, key=lambda entry: entry.term):
            for name in entry.names:
                self._named.setdefault(key_of(name), (entry.term, name.removesuffix("s").isupper()))

    def within(self, text: str) -> Iterator[str]:
        """Where terms overlap, the longest counts."""
        words, start = WORD.findall(text), 0
        while start < len(words):
            ends = range(min(start + _LONGEST_NAME, len(words)), start, -1)
            found = ((end, term) for end in ends if (term := self.term(words[start:end])))
            start, term = next(found, (start + 1, None))
            if term:
                yield term

    def term(self, words: list[str]) -> str | None:
        """The head word of the entry that these words name."""
        if not (words[0][0].isalnum() and words[-1][0].isalnum()):
            return None
        text = " ".join(words)
        for key in keys_of(text):
            term, is_acronym = self._named.get(key, (None, False))
            if term and (not is_acronym or text.removesuffix("s").isupper()):  # or CAN would be found in "can"
                return term
        return None
