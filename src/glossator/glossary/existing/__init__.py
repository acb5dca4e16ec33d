"""The glossary that a project already has: its terms, its wording and its markup."""

import csv
import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from glossator.base.errors import InputError
from glossator.english.spelling import keys_of
from glossator.glossary.decisions import own_entry
from glossator.glossary.existing import pages, tables
from glossator.glossary.existing.listed import Convention, Listed
from glossator.glossary.results import Entry, Glossary
from glossator.reading.small import read_text
from glossator.reading.source import kind_of
from glossator.results import Definition

__all__ = ["Convention", "Existing", "Listed"]

_READERS = {"markdown": pages.read_markdown, "rst": pages.read_rst, "html": pages.read_html, "csv": tables.read_csv}
_OTHER_EXTENSIONS = {".myst": "markdown", ".inc": "rst", ".tbx": "tbx", ".xml": "tbx"}


@dataclass(frozen=True)
class Existing:
    path: Path
    convention: Convention
    entries: tuple[Listed, ...]

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """From Markdown, MyST, reStructuredText, HTML, CSV or TBX, as the extension says."""
        path = Path(path)
        text = read_text(path)
        kind = _OTHER_EXTENSIONS.get(path.suffix.lower()) or kind_of(path.name).format or ""
        reader = tables.read_tbx if kind == "tbx" else _READERS.get(kind)
        if reader is None:
            raise InputError(f"cannot tell the markup of {path}; end it in .md, .rst, .html, .csv, .tsv or .tbx")
        try:
            convention, entries = reader(text)
        except (InputError, csv.Error) as error:
            raise InputError(f"cannot read the glossary {path}: {error}") from error
        return cls(path, convention, tuple(entry for entry in entries if entry.names))

    def find(self, *names: str) -> Listed | None:
        """The entry that has one of these names, in any spelling and either number."""
        return next((self._by_key[key] for name in names for key in keys_of(name) if key in self._by_key), None)

    def lacking(self, glossary: Glossary) -> Glossary:
        """The entries that this glossary does not have."""
        return replace(glossary, entries=tuple(entry for entry in glossary.entries if not self.find(*entry.names)))

    def merged(self, glossary: Glossary) -> Glossary:
        """All of this glossary in its own words, and what it lacks."""
        drafted: dict[Listed | None, Entry] = {}
        for entry in glossary.entries:
            drafted.setdefault(self.find(*entry.names), entry)
        own = {listed.names[0]: _as_entry(listed, drafted.get(listed)) for listed in self.entries}
        return replace(glossary, entries=(*own.values(), *self.lacking(glossary).entries))

    def refuse_as_output(self, path: Path) -> None:
        if path.exists() and path.samefile(self.path):
            raise InputError(f"{path} is your own glossary, which is never replaced; choose another output path")

    @cached_property
    def _by_key(self) -> dict[str, Listed]:
        return {key: entry for entry in reversed(self.entries) for name in entry.names for key in keys_of(name)}


def _as_entry(listed: Listed, drafted: Entry | None) -> Entry:
    term, *others = listed.names
    definition = Definition(listed.definition, 0, 0, "", 0, "reviewer") if listed.definition else None
    entry = replace(own_entry(term), definition=definition, variants=tuple(others))
    if drafted is None:
        return entry
    spellings = [name for name in (drafted.term, *drafted.variants) if set(keys_of(name)) & set(keys_of(term))]
    variants = tuple(name for name in dict.fromkeys([*others, *spellings]) if name != term)
    return replace(entry, variants=variants, uses=drafted.uses, score=drafted.score, places=drafted.places)
