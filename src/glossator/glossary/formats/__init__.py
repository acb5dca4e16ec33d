"""Writes a glossary in one of several formats."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from glossator.base import output
from glossator.base.errors import InputError
from glossator.glossary.documents import Documents
from glossator.glossary.existing import Existing
from glossator.glossary.formats import additions, csv, html, json, markdown, mkdocs, myst, skos, sphinx, tbx
from glossator.glossary.formats.links import Linker
from glossator.glossary.formats.page import Page
from glossator.glossary.results import Entry, Glossary
from glossator.text.prose import SIGNATURE


@dataclass(frozen=True)
class Format:
    title: str
    extension: str
    render: Callable[[Page], str]
    holds: Callable[[Entry], bool] = lambda entry: True
    """Whether an entry is written, outside a draft."""


def _is_explained(entry: Entry) -> bool:
    return entry.is_explained


FORMATS = {
    "markdown": Format("Markdown", ".md", markdown.render, _is_explained),
    "sphinx": Format("Sphinx", ".rst", sphinx.render, _is_explained),
    "myst": Format("MyST", ".md", myst.render, _is_explained),
    "html": Format("HTML page", ".html", html.render, _is_explained),
    "mkdocs": Format("MkDocs abbreviations", ".md", mkdocs.render, mkdocs.holds),
    "tbx": Format("TBX termbase", ".tbx", tbx.render),
    "skos": Format("SKOS", ".ttl", skos.render),
    "csv": Format("CSV", ".csv", csv.render),
    "json": Format("JSON", ".json", json.render),
    "jsonl": Format("JSON Lines", ".jsonl", json.render_lines),
}
_WITH_EVIDENCE = ("csv", "json", "jsonl")
_EXTENSIONS = {"md": "markdown", "rst": "sphinx", "htm": "html", "ttl": "skos"} | {name: name for name in FORMATS}
_OPENINGS = (
    rf"(# Glossary\n\n|Glossary\n=+\n\n|<\?xml .*\n)?(<!-- |\.\. |# )?{SIGNATURE}",
    re.escape(html.OPENING),
    rf'term,kind,variants,expansion,acronym,definition,example,source,sense_key,|".*"{SIGNATURE}',
    r'\{(\n )?"generator": "Glossator"',
)
_OURS = re.compile("|".join(_OPENINGS).encode())


def render(
    glossary: Glossary,
    format: str | None = None,
    *,
    draft: bool = False,
    base_url: str | None = None,
    documents: Documents | None = None,
    folder: str | os.PathLike[str] | None = None,
    like: Existing | None = None,
) -> str:
    """A page for readers, or with `draft` for its reviewer.

    Links lead to `base_url`, or else to the files as seen from `folder`. A model's `documents` give them their titles.
    With `like`, the entries take the markup of that glossary, unless `format` names another.
    """
    glossary = _as_written(glossary, format, draft, like)
    if _is_like(format, like):
        assert like
        return additions.render(Page(glossary, Linker(documents, base_url, like.path.parent), draft), like.convention)
    links = Linker(documents, base_url, None if folder is None else Path(folder))
    return _named(format).render(Page(glossary, links, draft))


def write(
    glossary: Glossary,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    draft: bool = False,
    base_url: str | None = None,
    documents: Documents | None = None,
    like: Existing | None = None,
    force: bool = False,
) -> None:
    """In the format of the path's extension, unless one is given. Only with `force` does it replace another file."""
    path = Path(path)
    format = check_output(path, format, force, like)
    text = render(glossary, format, draft=draft, base_url=base_url, documents=documents, folder=path.parent, like=like)
    output.write(path, [text.encode(errors="replace")])


def left_off(glossary: Glossary, format: str | None, *, draft: bool = False, like: Existing | None = None) -> list[str]:
    """The terms that readers would not be shown, for want of a sure definition or an expansion."""
    format = format or (like.convention.format if like else None)
    holds = _is_explained if format == "csv" and _is_like(format, like) else _named(format).holds
    if draft and holds is _is_explained:
        return []
    return [entry.term for entry in _as_written(glossary, format, draft, like).entries if not holds(entry)]


def check_output(path: Path, format: str | None, force: bool, like: Existing | None = None) -> str:
    """The format to write, if `path` may be written."""
    if like:
        like.refuse_as_output(path)
        if not format and path.suffix.lower() == like.path.suffix.lower():
            format = like.convention.format
    format = format or _EXTENSIONS.get(path.suffix.lower().lstrip("."))
    if format is None:
        raise InputError(
            f"cannot tell a format from {path}; end it in .md, .rst, .html, .tbx, .ttl, .csv or .json, or use --format"
        )
    output.check_output(path, _OURS, "a glossary that Glossator wrote", force)
    return format


def _as_written(glossary: Glossary, format: str | None, draft: bool, like: Existing | None) -> Glossary:
    if draft or (format in _WITH_EVIDENCE and not _is_like(format, like)):
        return glossary
    return replace(glossary, entries=tuple(entry.for_readers() for entry in glossary.entries))


def _is_like(format: str | None, like: Existing | None) -> bool:
    return like is not None and format in (None, like.convention.format)


def _named(format: str | None) -> Format:
    if format not in FORMATS:
        raise InputError(f"{format!r} is no format of a glossary; use one of {', '.join(FORMATS)}")
    return FORMATS[format]
