"""The findings that a project has put up with, so that a check reports only new ones."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from glossator.base import output
from glossator.base.errors import InputError
from glossator.english.spelling import keys_of
from glossator.glossary.checking.results import Finding, FindingKind
from glossator.reading.small import read_text
from glossator.text.clean import one_line
from glossator.text.prose import SIGNATURE

_OPENING = f"# {SIGNATURE}: findings that `glossator check` passes over. Delete a line to have it reported again.\n"
_LINE = re.compile(rf"({'|'.join(get_args(FindingKind))}): (.+?)(?: = ([0-9]{{1,9}}) in (.+))?")


class Baseline:
    """It has no line numbers, which every edit would move. Words to change are counted for each file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def check_output(self) -> None:
        if self.path.exists():
            self.load()  # only a baseline is replaced
        output.check_output(self.path, re.compile(b""), "a baseline", force=True)

    def write(self, findings: Iterable[Finding]) -> None:
        lines, uses = set(), Counter[tuple[str, str, str]]()
        for finding in findings:
            if not finding.places:
                lines.add(f"{finding.kind}: {one_line(finding.term)}\n")
            for place in finding.places:
                uses[finding.kind, one_line(finding.term), self._name(place.file)] += place.uses
        lines |= {f"{kind}: {term} = {count} in {file}\n" for (kind, term, file), count in uses.items()}
        output.write(self.path, [line.encode(errors="replace") for line in (_OPENING, *sorted(lines))])

    def load(self) -> Counter[tuple[str, str, str]]:
        """The uses that are allowed, by kind, term and file."""
        allowed = Counter[tuple[str, str, str]]()
        for number, line in enumerate(map(str.strip, read_text(self.path).split("\n")), 1):
            if match := _LINE.fullmatch(line):
                kind, term, count, file = match.groups("")
                allowed.update(dict.fromkeys(((kind, key, file) for key in _keys(term, file)), int(count or 1)))
            elif line and not line.startswith("#"):
                raise InputError(f"line {number} of {self.path} is no finding: {line[:60]!r}; is this file a baseline?")
        return allowed

    def new(self, findings: Sequence[Finding]) -> list[Finding]:
        """Where a file has more uses of a word than before, all are given, since any of them may be the new one."""
        allowed, uses = self.load(), Counter[tuple[str, str, str]]()
        for finding in findings:
            for place in finding.places:
                uses[self._key(finding, place.file)] += place.uses
        kept = []
        for finding in findings:
            keys = [self._key(finding, place.file) for place in finding.places]
            places = tuple(place for place, key in zip(finding.places, keys, strict=True) if uses[key] > allowed[key])
            if places:
                kept.append(replace(finding, file=places[0].file, line=places[0].line, places=places))
            elif not keys and not any(allowed[finding.kind, key, ""] for key in keys_of(finding.term)):
                kept.append(finding)
        return kept

    def _key(self, finding: Finding, file: str) -> tuple[str, str, str]:
        return finding.kind, _keys(one_line(finding.term), file)[0], self._name(file)

    def _name(self, file: str) -> str:
        return one_line(Path(os.path.relpath(file, self.path.resolve().parent)).as_posix())


def _keys(term: str, file: str) -> list[str]:
    """A term stays the same under another head word, but a word to change is one spelling."""
    return [term.lower().removesuffix("s")] if file else keys_of(term)
