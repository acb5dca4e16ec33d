"""The rows of a table in CSV or TSV, and which of them is its header."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from glossator.base.errors import InputError
from glossator.reading.streams import MAX_WHOLE
from glossator.text.clean import clean

HEADER_ROWS = 30
SEPARATORS = "\t;,|"
_NO_NAME = re.compile(r"[\d\s.,:/-]+|(\S+ ){3}.*[.!]")  # a number, a date or a sentence


class Header(NamedTuple):
    separator: str
    row: int
    names: list[str]
    column: int
    """The one with the earliest of the names that were looked for."""


def folded(name: str) -> str:
    return clean(name).strip().casefold()


def find_header(start: Sequence[str], names: Sequence[str], is_sure: bool = False) -> Header | None:
    """Look in a table's first lines, which may hold a title, for a row that has one of `names`.

    Unless it `is_sure` that a column has that name, a row of data may just happen to hold the word.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_WHOLE))
    found = []
    for separator in SEPARATORS:
        above: list[list[str]] = []
        for row in csv.reader(start, delimiter=separator, skipinitialspace=True):
            cells = [folded(cell) for cell in row]
            if name := next((name for name in names if name in cells), None):
                if is_sure or _may_be_header(cells, above):
                    found.append(Header(separator, len(above), row, cells.index(name)))
                break
            above.append(cells)
    return max(found, key=lambda header: len(header.names), default=None)


def _may_be_header(cells: list[str], above: list[list[str]]) -> bool:
    """Above a header stand only titles and notes, which do not fill the table's width."""
    if len(cells) == 1:
        return not above or not any(above[-1])
    if _NO_NAME.fullmatch(cells[0]) or any(_NO_NAME.fullmatch(cell) and " " in cell for cell in cells):
        return False
    return not any(_width(row) >= _width(cells) and sum(map(bool, row)) > 1 for row in above)


def _width(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


def rows_of(lines: Iterable[str], separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's last line, counted from 1, and its cells."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_WHOLE))
    if separator == "\t":
        yield from _tab_rows(iter(lines), width)
        return
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            yield rows.line_num, row
    except csv.Error as error:
        raise InputError(f"the quotes are wrong by line {rows.line_num}; save it as CSV again") from error


def _tab_rows(lines: Iterator[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Some programs quote cells as in CSV, and others leave the text's own quotes as they are.

    Quotes count as CSV's where they are well formed, and do not join lines that are each a whole row.
    """
    waiting: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        if taken and waiting:  # a quote among lines that were searched once already: to go on would be quadratic
            return ""
        taken.append(waiting.popleft() if waiting else next(lines, ""))
        return taken[-1]

    number = 0
    while True:
        try:
            row = next(csv.reader(iter(take, ""), delimiter="\t", skipinitialspace=True, strict=True), None)
            if row is None:
                return
            is_sound = len(taken) == 1 or not _are_rows(taken, width)
        except csv.Error:
            row, is_sound = [], False
        if not is_sound:
            waiting.extendleft(filter(None, reversed(taken[1:])))
            del taken[1:]
            row = taken[0].rstrip("\r\n").split("\t")
        number += len(taken)
        taken.clear()
        yield number, row


def _are_rows(lines: list[str], width: int) -> bool:
    return width > 1 and all(line.count("\t") == width - 1 for line in lines if line.strip())
