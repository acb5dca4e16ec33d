"""The small files that users write: queries, reviews and lists of terms."""

import csv
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from glossator.base.errors import InputError
from glossator.reading.decoding import decode
from glossator.reading.streams import CHUNK, cause, whole
from glossator.text.clean import clean, unify_lines

HEADER_ROWS = 30
_SEPARATORS = "\t;,|"
_TERM_HEADERS = ("term", "terms", "word", "words", "headword", "lemma", "phrase", "phrases", "keyword", "keywords")


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`, with every line ending in a line feed alone."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            return unify_lines(decode(whole(iter(lambda: file.read(CHUNK), b""))))
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)!r}: {cause(error)}; check the path") from error
    except InputError as error:
        raise InputError(f"cannot read {os.fspath(path)!r}: {error}") from error


def read_terms(path: str | os.PathLike[str]) -> list[str]:
    """The distinct terms of a list: one a line, all on one line, or a table's column headed "term" or the like."""
    text = read_text(path)
    try:
        terms = _terms(text)
    except (csv.Error, InputError) as error:
        raise InputError(f"cannot read {os.fspath(path)!r}: {error}") from error
    return list(dict.fromkeys(filter(None, (" ".join(clean(term).split()) for term in terms))))


def _terms(text: str) -> list[str]:
    lines = [line for line in io.StringIO(text.strip("\n")) if not line.startswith(("# ", "```"))]
    header = find_header(lines[:HEADER_ROWS], _TERM_HEADERS)
    if header and (len(lines) > 1 or header.separator not in text):
        rows = list(csv.reader(lines, delimiter=header.separator, skipinitialspace=True))
        # In the middle of a bare list, "word" is a term like the others.
        if header.row == 0 or len(rows[header.row]) > 1 or not "".join(rows[header.row - 1]).strip():
            return [row[header.column] for row in rows[header.row + 1 :] if len(row) > header.column]
    lines = list(filter(str.strip, lines))
    separator = next((mark for mark in _SEPARATORS if 2 * sum(mark in line for line in lines) > len(lines)), "\t")
    rows = [list(filter(str.strip, row)) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    rows = list(filter(None, rows))
    if len(rows) > 1 and any(len(row) > 1 for row in rows):
        raise InputError("it has several columns and none is headed 'term'; add that header, or give one term a line")
    return [cell for row in rows for cell in row]


class Header(NamedTuple):
    """Where a table's wanted column is headed."""

    separator: str
    row: int
    column: int


def find_header(start: Sequence[str], names: Sequence[str]) -> Header | None:
    """Look in a table's first rows, which may hold a title, for the column with the earliest of `names`."""
    found = []
    for separator in _SEPARATORS:
        rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(rows):
            cells = [clean(cell).strip().casefold() for cell in row]
            if name := next((name for name in names if name in cells), None):
                found.append((len(cells), Header(separator, number, cells.index(name))))
                break
    return max(found, key=lambda entry: entry[0])[1] if found else None
