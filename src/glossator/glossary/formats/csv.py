"""A table with a row for each term, the most needed first."""

import csv
import io

from glossator.glossary.formats.parts import described, meaning, places
from glossator.glossary.results import Entry, Glossary
from glossator.text.clean import one_line

OPENING = (
    "term,kind,variants,expansion,acronym,definition,example,source,sense_key,sense,confidence,status,related,uses,"
    "places,score,verdict\n"
)


def render(glossary: Glossary) -> str:
    table = io.StringIO()
    # Quoted throughout, since a spreadsheet set to split at semicolons would otherwise find new cells in a sentence.
    writer = csv.writer(table, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, _row(entry)) for entry in glossary.entries)
    return OPENING + table.getvalue()


def _row(entry: Entry) -> list[str | float | None]:
    sentence = None if entry.own_definition else entry.definition or entry.example
    sense = entry.senses[0] if entry.senses else None
    return [
        *(entry.term, entry.kind, "; ".join(entry.variants), entry.expansion, entry.acronym, meaning(entry)),
        entry.example.text if entry.example else None,
        f"{sentence.file}:{sentence.line}" if sentence else None,
        *((sense.key, described(sense), sense.confidence) if sense else (None, None, None)),
        *(entry.status, "; ".join(entry.related), entry.uses, places(entry), entry.score, entry.verdict),
    ]


def _cell(value: str | float | None) -> str | float | None:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if not isinstance(value, str):
        return value
    return "'" * one_line(value).startswith(("=", "+", "-", "@")) + one_line(value)
