"""The review file: a reviewer's decisions, one to a line.

A change rewrites only the lines of its own term, under a lock, and replaces the file in one step.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, Self

from glossator.base import output
from glossator.base.errors import InputError
from glossator.base.limits import LONGEST_TERM, check_text, check_texts
from glossator.english.spelling import key_of
from glossator.glossary.results import Decision
from glossator.reading.small import read_text
from glossator.text.clean import one_line

VERSION = 1
_VERDICTS = ("accept", "reject")
_TEXTS = ("sense", "definition", "expansion", "shown_definition", "shown_expansion")
_LISTS = ("synonyms", "avoid")
_LONGEST_VALUE = 10_000
_PATIENCE = 30  # seconds
_OPENING = f"""\
# Decisions on a Glossator glossary, one to a line:
#   accept: TERM
#   reject: TERM
#   definition: TERM = your own words, or none
#   expansion: TERM = what it stands for, or none
#   sense: TERM = a WordNet sense key, or none
#   synonym: TERM = another name, for search
#   avoid: TERM = the term to use instead
format: {VERSION}
"""


Value = str | Sequence[str] | None
"""Of one matter of a `Decision`."""


class ConflictError(InputError):
    """Someone else has decided the matter meanwhile. `current` is what the file says."""

    def __init__(self, current: Decision, matter: str) -> None:
        super().__init__(f"the {matter} of {current.term!r} was changed elsewhere; look at it, and decide again")
        self.current, self.matter = current, matter


@dataclass(frozen=True)
class _Line:
    text: str
    term: str = ""  # empty unless the line is a decision
    matter: str = ""
    values: tuple[str, ...] = ()

    @cached_property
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

    def line_numbers(self) -> dict[str, int]:
        """The last line on each term, by the keys that `load` gives."""
        return {line.key: number for number, line in enumerate(self._lines(), 1) if line.key}

    def decide(
        self,
        term: str,
        verdict: str | None = None,
        *,
        sense: str | None = None,
        definition: str | None = None,
        expansion: str | None = None,
        synonyms: Sequence[str] | None = None,
        avoid: Sequence[str] | None = None,
        shown_definition: str | None = None,
        shown_expansion: str | None = None,
        expected: Mapping[str, Value] | None = None,
        spellings: Sequence[str] = (),
    ) -> Decision:
        """Add to what is decided about a term, and return all of it. An empty value withdraws that one matter.

        `expected` gives matters as the caller last saw them. If one is now neither that nor what this call would make
        it, nothing is changed and `ConflictError` is raised. Decisions on the other `spellings` count as the term's.
        """
        term = _checked_term(term)
        if verdict not in (*_VERDICTS, "", None):
            raise InputError(f"{verdict!r} is no verdict; use accept or reject")
        values = (verdict, sense, definition, expansion, shown_definition, shown_expansion, synonyms, avoid)
        given = zip(("verdict", *_TEXTS, *_LISTS), values, strict=True)
        changes = {matter: _checked(matter, value) for matter, value in given if value is not None}
        seen = {matter: _checked(matter, value) for matter, value in (expected or {}).items()}
        keys = [key_of(text) for text in (term, *check_texts(spellings, "spellings", LONGEST_TERM))]
        with self._editing() as lines:
            current = _decision_on(term, keys, lines)
            for matter, value in seen.items():
                if _checked(matter, getattr(current, matter)) not in (value, changes.get(matter)):
                    raise ConflictError(current, matter)
            place = _place_for(keys[0], lines)
            written = [_written(term, matter, value) for matter, values in changes.items() for value in values]
            kept = [line for line in lines if line.key not in keys or line.matter not in changes]
            place -= sum(line.key in keys and line.matter in changes for line in lines[:place])
            lines[:] = [*kept[:place], *written, *kept[place:]]
        return _decision_on(term, keys, lines)

    def add(self, term: str, matter: str, other: str) -> None:
        """One more of a term's `synonyms`, or of the terms to `avoid` for it."""
        term, [other] = _checked_term(term), _checked(matter, [other])
        with self._editing() as lines:
            if other not in getattr(_decision_on(term, [key_of(term)], lines), matter):
                lines.insert(_place_for(key_of(term), lines), _written(term, matter, other))

    def undo(self, term: str) -> Decision | None:
        """Withdraw all that is decided about a term, and return it."""
        key = key_of(check_text(term, "the term", LONGEST_TERM))
        if not any(_is_on(key, line) for line in self._lines()):
            return None
        with self._editing() as lines:
            found = _decisions(line for line in lines if _is_on(key, line))
            lines[:] = [line for line in lines if not _is_on(key, line)]
        return found.get(key) or next(iter(found.values()), None)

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
        term, value, matter = term.strip(), value.strip(), word.replace("-", "_")
        if word in _VERDICTS and _is_term(rest):
            return _Line(text, rest, "verdict", (word,))
        if matter in _TEXTS and _is_term(term) and value:
            return _Line(text, term, matter, (value,))
        synonyms = tuple(map(str.strip, value.split(",")))
        if word == "synonym" and all(map(_is_term, (term, *synonyms))):
            return _Line(text, term, "synonyms", synonyms)
        if word == "avoid" and _is_term(term) and _is_term(value):
            return _Line(text, value, "avoid", (term,))  # it is a decision on the preferred term
        raise InputError(
            f"line {number} of {self.path} is no decision: {text[:60]!r}; write 'accept: TERM', 'reject: TERM' or "
            "'definition: TERM = TEXT' (likewise sense, expansion, synonym and avoid), or start a comment with #"
        )


def _is_term(text: str) -> bool:
    return len(text) <= LONGEST_TERM and any(map(str.isalnum, key_of(text)))


def _is_on(key: str, line: _Line) -> bool:
    return bool(key) and (line.key == key or (line.matter == "avoid" and key_of(line.values[0]) == key))


def _checked_term(text: str, barred: str = " = ") -> str:
    term = one_line(check_text(text, "the term", LONGEST_TERM))
    if not _is_term(term) or " = " in f" {term} " or barred in term:
        raise InputError(f"{term!r} cannot be a term of a glossary; give a word or a phrase")
    return term


def _checked(matter: str, value: Any) -> tuple[str, ...]:
    """A matter's value as its lines will have it."""
    if matter not in ("verdict", *_TEXTS, *_LISTS):
        raise InputError(f"{matter!r} is no matter of a decision; use verdict, {', '.join(_TEXTS + _LISTS)}")
    if value is None or value == "":
        return ()
    if matter in _LISTS:
        barred = "," if matter == "synonyms" else " = "
        return tuple(dict.fromkeys(_checked_term(term, barred) for term in check_texts(value, matter, LONGEST_TERM)))
    text = one_line(check_text(value, f"the {matter}", _LONGEST_VALUE))
    return (text,) if text else ()


def _written(term: str, matter: str, value: str) -> _Line:
    if matter == "verdict":
        text = f"{value}: {term}"
    elif matter == "avoid":
        text = f"avoid: {value} = {term}"
    else:
        text = f"{'synonym' if matter == 'synonyms' else matter.replace('_', '-')}: {term} = {value}"
    return _Line(text, term, matter, (value,))


def _place_for(key: str, lines: list[_Line]) -> int:
    """In alphabetical order, so that two branches seldom add lines at the same place."""
    place = next((at for at, line in enumerate(lines) if line.key >= key), len(lines))
    if place < len(lines) and lines[place].key == key:
        return place
    # A comment stays with the decision below it.
    return max((at + 1 for at, line in enumerate(lines[:place]) if line.term), default=place)


def _decisions(lines: Iterable[_Line]) -> dict[str, Decision]:
    decisions: dict[str, Decision] = {}
    for line in lines:
        if line.key:
            decision = decisions.get(line.key, Decision(line.term))
            value: Any = line.values[0]
            if line.matter in _LISTS:
                value = tuple(dict.fromkeys(getattr(decision, line.matter) + line.values))
            decisions[line.key] = replace(decision, **{line.matter: value})
    return decisions


def _decision_on(term: str, keys: list[str], lines: list[_Line]) -> Decision:
    """All that stands under these keys. The earlier key holds."""
    decisions = _decisions(line for line in lines if line.key in keys)
    found = [decisions[key] for key in keys if key in decisions]
    return reduce(Decision.over, found) if found else Decision(term)
