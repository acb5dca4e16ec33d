"""Writes a glossary in one of several formats. Each module has `render`, and the `OPENING` of all that it writes."""

import os
import re
from pathlib import Path

from glossator.base import output
from glossator.base.errors import InputError
from glossator.glossary.formats import csv, html, json, jsonl, markdown, myst, sphinx
from glossator.glossary.results import Glossary

_FORMATS = {module.__name__.rpartition(".")[2]: module for module in (markdown, sphinx, myst, html, csv, json, jsonl)}
_EXTENSIONS = {"md": "markdown", "rst": "sphinx", "htm": "html"} | {name: name for name in _FORMATS}


def render(glossary: Glossary, format: str) -> str:
    if format not in _FORMATS:
        raise InputError(f"{format!r} is no format of a glossary; use one of {', '.join(_FORMATS)}")
    return str(_FORMATS[format].render(glossary))


def write(glossary: Glossary, path: str | os.PathLike[str], format: str | None = None, *, force: bool = False) -> None:
    """In the format of the path's extension, unless one is given. Only with `force` does it replace another file."""
    output.write(Path(path), [render(glossary, check_output(Path(path), format, force)).encode(errors="replace")])


def check_output(path: Path, format: str | None, force: bool) -> str:
    """The format to write, if `path` may be written."""
    format = format or _EXTENSIONS.get(path.suffix.lower().lstrip("."))
    if format is None:
        raise InputError(
            f"cannot tell a format from {path}; end it in .md, .rst, .html, .csv or .json, or use --format"
        )
    openings = (re.escape(module.OPENING.removeprefix("\ufeff").encode()) for module in _FORMATS.values())
    output.check_output(path, re.compile(b"|".join(openings)), "a glossary that Glossator wrote", force)
    return format
