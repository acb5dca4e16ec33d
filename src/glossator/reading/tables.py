"""Tables. One whose rows are a name and its description is a definition list in all but looks."""

import re
from statistics import fmean

from glossator.reading.paragraphs import Paragraph, unmarked
from glossator.text.prose import CODE, HEADING, TERM

Cell = list[Paragraph]
Row = list[Cell]

_LONGEST_NAME = 6
_SHORTEST_DESCRIPTION = 3.5
"""In words; the second is the mean of a column whose heading does not say what it holds."""
_NAME_HEADING = re.compile(r"(?:key |defined )?(?:terms?|words?|concepts?|acronyms?|abbreviations?)", re.I)
_DESCRIPTION_HEADING = re.compile(
    r"(?:\w+ )?(?:definition|description|meaning|explanation|expansion)s?(?: ?(?:/|and|or|in) ?[\w ]+)?"
    r"|stands for|(?:full|long) (?:form|name)|what it (?:is|means|does)",
    re.I,
)
_OTHER_HEADING = re.compile(r"(?:examples?|defaults?|sources?|references?|authors?|titles?)\b", re.I)
_WORD = re.compile(r"[^\W\d_]{2,}\S*")


def read(rows: list[Row], header_rows: int = 0) -> list[Paragraph]:
    """The cells' paragraphs, row by row. In a table of terms, a row starts with its term and its description."""
    if rows and not header_rows and any(_DESCRIPTION_HEADING.fullmatch(_text(cell)) for cell in rows[0][1:]):
        header_rows = 1
    header = [_text(cell) for cell in rows[header_rows - 1]] if 0 < header_rows <= len(rows) else []
    columns = _term_columns([row for row in rows[header_rows:] if len(row) > 1], header)
    found: list[Paragraph] = []
    for number, row in enumerate(rows):
        if columns and number >= header_rows:
            row = _as_entry(row, *columns)
        for cell in row:
            found += cell
    return found


def _term_columns(body: list[Row], header: list[str]) -> tuple[int, int] | None:
    """The column of the names and that of their descriptions."""
    if not body:
        return None
    name = next((column for column, text in enumerate(header[:2]) if _NAME_HEADING.fullmatch(text)), 0)
    if not any(_WORD.search(_text(row[0])) for row in body) and all(len(row) > 2 for row in body):
        name = 1  # the rows are numbered
    names = [row[name] for row in body if row[name]]
    if not names or sum(map(_is_name, names)) < 0.7 * len(names):
        return None
    for column, text in enumerate(header):
        if column > name and _DESCRIPTION_HEADING.fullmatch(text):
            return name, column
    lengths: dict[int, list[int]] = {}
    for row in body:
        for column in range(name + 1, len(row)):
            lengths.setdefault(column, []).append(_prose_words(row[column]))
    for column, text in enumerate(header):
        if _OTHER_HEADING.match(text):
            lengths.pop(column, None)
    means = {
        column: fmean(filter(None, counts)) for column, counts in lengths.items() if 2 * counts.count(0) <= len(counts)
    }
    longest = max(means.values(), default=0)
    # Several columns of prose make a comparison, in which none says what the name means.
    prose = [column for column, mean in means.items() if mean >= max(_SHORTEST_DESCRIPTION, 0.6 * longest)]
    return (name, prose[0]) if len(prose) == 1 else None


def _as_entry(row: Row, name: int, description: int) -> Row:
    if len(row) <= description or not _is_name(row[name]) or not _WORD.search(_text(row[description])):
        return row
    ((line, text),) = row[name]
    others = [cell for column, cell in enumerate(row) if column > name and column != description]
    return [*row[:name], [(line, TERM + text.lstrip(TERM + HEADING))], row[description], *others]


def _is_name(cell: Cell) -> bool:
    text = _text(cell)
    is_short = len(cell) == 1 and len(text.split()) <= _LONGEST_NAME
    return is_short and any(map(str.isalpha, text)) and not text.endswith("?")


def _prose_words(cell: Cell) -> int:
    return sum(len(_WORD.findall(" ".join(text.split(CODE)[::2]))) for _, text in cell)


def _text(cell: Cell) -> str:
    return unmarked(" ".join([text for _, text in cell])).strip()
