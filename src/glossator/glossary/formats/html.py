"""One searchable page that needs no other file."""

import html
from importlib.resources import files
from urllib.parse import quote

from glossator.glossary.formats.parts import NOTICE, RELATED, alphabetical, facts, meaning
from glossator.glossary.results import Entry, Glossary
from glossator.text.clean import one_line

OPENING = '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="Glossator">\n'


def render(glossary: Glossary) -> str:
    ranks = {entry.term: rank for rank, entry in enumerate(glossary.entries)}
    entries = "\n".join(_entry(entry, ranks[entry.term]) for entry in alphabetical(glossary))
    page = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return OPENING + page.replace("<!--notice-->", NOTICE).replace("<!--entries-->", entries)


def _entry(entry: Entry, rank: int) -> str:
    names = "|".join(filter(None, [entry.term, entry.expansion, entry.acronym, *entry.variants]))
    expansion = f" <small>{_text(entry.expansion)}</small>" if entry.expansion else ""
    rows = [(label, _text(text)) for label, text in facts(entry)]
    if entry.related:
        rows.append((RELATED, ", ".join(f'<a href="#{_anchor(term)}">{_text(term)}</a>' for term in entry.related)))
    return (
        f'<article id="{_anchor(entry.term)}" data-rank="{rank}" data-names="{_text(names)}">\n'
        f'<h2><a href="#{_anchor(entry.term)}">{_text(entry.term)}</a>{expansion}</h2>\n'
        + (f"<p>{_text(meaning(entry))}</p>\n" if meaning(entry) else "")
        + "<dl>\n"
        + "".join(f"<dt>{label}</dt> <dd>{value}</dd>\n" for label, value in rows)
        + "</dl>\n</article>"
    )


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _anchor(term: str) -> str:
    return "term-" + quote(one_line(term).replace(" ", "_"), safe="")
