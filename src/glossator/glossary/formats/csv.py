"""A table with a row for each term, the most needed first."""

import csv
import io
from collections.abc import Iterable

from glossator.glossary.formats.page import BY_MODEL, Page, described, long_forms, meaning, quotes_wordnet
from glossator.glossary.results import Entry
from glossator.text.clean import one_line

MARK = "\ufeff"
"""Without it, Excel does not take a file for UTF-8."""
_COLUMNS = (
    "term,kind,variants,expansion,acronym,definition,example,source,sense_key,sense,confidence,status,related,uses,"
    "places,score,verdict,origin,other_expansions,notice\n"
)

Cell = str | float | None


def render(page: Page) -> str:
    entries = page.glossary.entries
    first = next((entry for entry in entries if entry.senses or quotes_wordnet(entry)), None)
    return (
        MARK + _COLUMNS + table([*_row(entry), page.glossary.notice if entry is first else None] for entry in entries)
    )


def table(rows: Iterable[Iterable[Cell]], separator: str = ",") -> str:
    text = io.StringIO()
    # Quoted throughout, since a spreadsheet set to split at semicolons would otherwise find new cells in a sentence.
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _row(entry: Entry) -> list[Cell]:
    definition, sense = entry.definition, entry.senses[0] if entry.senses else None
    passages = (definition.sources or [definition]) if definition else filter(None, [entry.example])
    origin = {"writer": BY_MODEL.lower()}.get(definition.origin, definition.origin) if definition else None
    return [
        *(entry.term, entry.kind, "; ".join(entry.variants), entry.expansion, entry.acronym, meaning(entry)),
        entry.example.text if entry.example else None,
        ", ".join(f"{passage.file}:{passage.line}" for passage in passages if passage.file),
        *((sense.key, f"{described(sense)} ({sense.confidence:.2f})", sense.confidence) if sense else (None,) * 3),
        *(entry.status, "; ".join(entry.related), entry.uses),
        ", ".join(f"{place.file}:{place.line}" for place in entry.places),
        *(entry.score, entry.verdict, origin, "; ".join(long_forms(entry)[1:])),
    ]


def _cell(value: Cell) -> Cell:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if not isinstance(value, str):
        return value
    return "'" * one_line(value).startswith(("=", "+", "-", "@")) + one_line(value)
