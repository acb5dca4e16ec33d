"""PostgreSQL's thesaurus dictionary, which takes phrases."""

import re
from collections.abc import Sequence

from glossator.exporting.formats.classes import STOP_WORDS, classes
from glossator.exporting.formats.draft import Draft
from glossator.exporting.results import SIGNATURE
from glossator.exporting.seal import Seal
from glossator.synonyms.evidence import words_in
from glossator.synonyms.results import Rule

SEAL = Seal(f"# {SIGNATURE}: a thesaurus for PostgreSQL, over the dictionary english_stem\n", "# checksum {}")
# The parser takes anything else for a number, a path or a host, and keeps it from the thesaurus.
_WORD = r"[^\W\d_][^\W_]*"
_PHRASE = re.compile(rf"{_WORD}(?:(?:,? |-){_WORD})*")


def draft(rules: Sequence[Rule]) -> Draft:
    """A term is replaced by the words of its whole class, so that "write-ahead log" is still found by "log"."""
    result = Draft("rules")
    found = classes(rules, _fits, "left out for numbers, symbols or stop words that a thesaurus cannot match", result)
    words = {words_in(term): [word for one in terms for word in words_in(one)] for terms in found for term in terms}
    lines = {}
    for terms in found:
        # Only the longest match is replaced, so it must also stand for the terms within it.
        within = [word for term in terms for part in _stretches(words_in(term)) for word in words.get(part, ())]
        replacement = " ".join(word for word in dict.fromkeys(within) if word not in STOP_WORDS)
        for sample in (sample for term in terms for sample in _samples(term)):
            lines[sample] = f"{sample} : {replacement}\n"
    result.pieces = ["".join(lines.values()).encode()]
    return result


def _fits(term: str) -> bool:
    """A "?" stands for any stop word, so that "write-through" would also match "write the"."""
    return bool(_PHRASE.fullmatch(term)) and STOP_WORDS.isdisjoint(words_in(term)[place] for place in (0, -1))


def _stretches(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[start:end] for start in range(len(words)) for end in range(len(words), start, -1)]


def _samples(term: str) -> list[str]:
    """Spelt with spaces, and as written: the parser gives a hyphenated word whole, and then its parts."""
    parsed = re.sub(r"\w+(?:-\w+)+", lambda match: f"{match[0]} {match[0].replace('-', ' ')}", term.replace(",", ""))
    return [" ".join("?" if word in STOP_WORDS else word for word in row) for row in (words_in(term), parsed.split())]
