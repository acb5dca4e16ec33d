"""The review file: a reviewer's decisions, one to a line.

A change rewrites only the lines of its own term, under a lock, and replaces the file in one step.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from glossator.base import output
from glossator.base.errors import InputError
from glossator.base.limits import LONGEST_TERM, check_text
from glossator.english.spelling import key_of
from glossator.glossary.results import Decision
from glossator.reading.small import read_text
from glossator.text.clean import one_line

VERSION = 1
_VERDICTS = ("accept", "reject")
_VALUES = ("sense", "definition", "expansion")
_LONGEST_VALUE = 10_000
_PATIENCE = 30  # seconds
_OPENING = f"""\
# Decisions on a Glossator glossary, one to a line:
#   accept: TERM
#   reject: TERM
#   definition: TERM = your own words
#   expansion: TERM = what it stands for
#   sense: TERM = a WordNet sense key, or none
format: {VERSION}
"""


@dataclass(frozen=True)
class _Line:
    text: str
    term: str = ""  # empty unless the line is a decision
    field: str = ""
    value: str = ""

    @property
    def key(self) -> str:
        return key_of(self.term)


class Review:
    """The decisions in a file, which need not exist yet. Any number of threads and processes may share it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    @classmethod
    def beside(cls, source: str | os.PathLike[str]) -> Self:
        """The default for a model or for documents: `docs.model` and `docs/` both have `docs.review`."""
        path = Path(source)
        if path.name in ("", ".."):
            return cls(path / "glossary.review")
        return cls(path.with_name(path.name.removesuffix(".model") + ".review"))

    def load(self) -> dict[str, Decision]:
        """The decisions, by the `key_of` their terms. Where two lines disagree, the later one holds."""
        return _decisions(self._lines())

    def decide(
        self,
        term: str,
        verdict: str | None = None,
        *,
        sense: str | None = None,
        definition: str | None = None,
        expansion: str | None = None,
    ) -> Decision:
        """Add to what is decided about a term, and return all of it. An empty string withdraws that one matter."""
        term = one_line(check_text(term, "the term", LONGEST_TERM))
        if not _is_term(term) or " = " in f"{term} ":
            raise InputError(f"{term!r} cannot be a term of a glossary; give a word or a phrase")
        if verdict not in (*_VERDICTS, "", None):
            raise InputError(f"{verdict!r} is no verdict; use accept or reject")
        given = zip(("verdict", *_VALUES), (verdict, sense, definition, expansion), strict=True)
        changes = {
            name: one_line(check_text(value, f"the {name}", _LONGEST_VALUE))
            for name, value in given
            if value is not None
        }
        key = key_of(term)
        with self._editing() as lines:
            # In alphabetical order, so that two branches seldom add lines at the same place.
            place = next((at for at, line in enumerate(lines) if line.key >= key), len(lines))
            if place == len(lines) or lines[place].key != key:  # a comment stays with the decision below it
                place = max((at + 1 for at, line in enumerate(lines[:place]) if line.term), default=place)
            lines[place:] = [
                *(_written(term, name, value) for name, value in changes.items() if value),
                *(line for line in lines[place:] if line.key != key or line.field not in changes),
            ]
        return _decisions(lines).get(key, Decision(term))

    def undo(self, term: str) -> Decision | None:
        """Withdraw all that is decided about a term, and return it."""
        key = key_of(check_text(term, "the term", LONGEST_TERM))
        if key not in self.load():
            return None
        with self._editing() as lines:
            withdrawn = _decisions(lines).get(key)
            lines[:] = [line for line in lines if line.key != key]
        return withdrawn

    @contextmanager
    def _editing(self) -> Iterator[list[_Line]]:
        from filelock import FileLock, Timeout

        path = self.path.resolve()
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=_PATIENCE):
                lines = self._lines()
                yield lines
                output.write(path, [f"{line.text}\n".encode(errors="replace") for line in lines])
        except Timeout:
            raise InputError(f"another program holds {self.path}; try again when it has finished") from None

    def _lines(self) -> list[_Line]:
        text = read_text(self.path).rstrip() if self.path.exists() else ""
        return [self._parsed(line, number) for number, line in enumerate((text or _OPENING).split("\n"), 1)]

    def _parsed(self, text: str, number: int) -> _Line:
        if not text.strip() or text.lstrip().startswith("#"):
            return _Line(text)
        word, _, rest = text.partition(":")
        word, rest = word.strip().lower(), " ".join(rest.split())
        term, _, value = rest.partition(" = " if " = " in rest else "=")
        if word == "format" and rest.isdecimal():
            if rest != str(VERSION):
                raise InputError(
                    f"{self.path} has format {rest}, and this Glossator reads {VERSION}; upgrade Glossator"
                )
            return _Line(text)
        if word in _VERDICTS and _is_term(rest):
            return _Line(text, rest, "verdict", word)
        if word in _VALUES and _is_term(term) and value:
            return _Line(text, term.strip(), word, value.strip())
        raise InputError(
            f"line {number} of {self.path} is no decision: {text[:60]!r}; write 'accept: TERM', 'reject: TERM' or "
            "'definition: TERM = TEXT' (likewise sense and expansion), or start a comment with #"
        )


def _is_term(text: str) -> bool:
    return len(text) <= LONGEST_TERM and any(map(str.isalnum, key_of(text)))


def _written(term: str, field: str, value: str) -> _Line:
    return _Line(f"{value}: {term}" if field == "verdict" else f"{field}: {term} = {value}", term, field, value)


def _decisions(lines: list[_Line]) -> dict[str, Decision]:
    decisions: dict[str, Decision] = {}
    for line in lines:
        if key := line.key:
            change: dict[str, Any] = {line.field: line.value}
            decisions[key] = replace(decisions.get(key, Decision(line.term)), **change)
    return decisions
