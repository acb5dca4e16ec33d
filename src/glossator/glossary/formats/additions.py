"""Entries in the markup of a glossary that a project already has, ready to paste into it."""

import html as markup_of_html

from glossator.glossary.existing import Convention
from glossator.glossary.formats import csv, html, markdown, myst, sphinx, tbx
from glossator.glossary.formats.markup import Markup
from glossator.glossary.formats.page import Page, alphabetical, long_forms, meaning, paragraphs, plain, spellings
from glossator.glossary.results import Entry
from glossator.text.prose import SIGNATURE

_NOTICE = f"{SIGNATURE}. Paste the entries below into your glossary."
# These styles give an entry no anchor, so references stay text.
_MARKDOWN = Markup(markdown.escape, markdown.link, markdown.escape)
_RST = Markup(sphinx.escape, sphinx.link, sphinx.escape)
_HTML = Markup(markup_of_html.escape, html.link, markup_of_html.escape)


def render(page: Page, convention: Convention) -> str:
    if convention.format == "tbx":
        return tbx.render(page, 3 if convention.style == "conceptEntry" else 2)
    if convention.format == "csv":
        return _table(page, convention)
    if convention.format == "sphinx":
        return "\n".join([sphinx.comment(_NOTICE), "", *_rst(page, convention), *sphinx.closing(page)])
    lines = _html(page) if convention.format == "html" else _markdown(page, convention)
    return "\n".join([markdown.comment(_NOTICE), "", *lines, *markdown.closing(page)])


def _rst(page: Page, convention: Convention) -> list[str]:
    if convention.style == "directive":
        return sphinx.directive(page, convention.mark)
    lines = []
    for entry in page.entries:
        term, block = _RST.text(entry.term), _RST.block(page, entry)
        if convention.style == "headings":
            lines += [term, convention.mark * max(len(term.encode()), 4), "", *block]
        else:
            lines += [term, *(f"   {line}".rstrip() for line in block)]
    return lines


def _markdown(page: Page, convention: Convention) -> list[str]:
    if convention.style == "directive":
        return [f"{convention.mark}{{glossary}}", *myst.MARKUP.directive(page, "  "), convention.mark, ""]
    if convention.style == "headings":
        return markdown.headed(page, convention.mark)
    rows = [(_MARKDOWN.text(entry.term), _MARKDOWN.line(page, entry)) for entry in page.entries]
    if convention.style == "table":
        header = [list(map(_MARKDOWN.text, convention.columns)), ["---"] * len(convention.columns)]
        place = convention.roles.index("definition")
        body = [[term, *[""] * (place - 1), text, *[""] * (len(convention.columns) - place - 1)] for term, text in rows]
        return [*(f"| {' | '.join(cells)} |" for cells in header + body), ""]
    if convention.style == "bold":
        return [f"{convention.mark}**{term}**: {text}" + "\n" * (not convention.mark) for term, text in rows] + [""]
    return [f"{term}\n:   {text}\n" for term, text in rows]


def _html(page: Page) -> list[str]:
    rows = (f"<dt>{_HTML.text(entry.term)}</dt>\n<dd>{_HTML.line(page, entry)}</dd>" for entry in page.entries)
    return ["<dl>", *rows, "</dl>", ""]


def _table(page: Page, convention: Convention) -> str:
    """The signature, and the licence, follow the header in a column of their own."""
    entries = [entry for entry in alphabetical(page.glossary) if entry.term in page.terms]
    rows = [[_cell(page, entry, role, convention) for role in convention.roles] for entry in entries]
    header = [*convention.columns, " ".join(filter(None, [f"{SIGNATURE}.", page.licence]))]
    return csv.MARK + csv.table([header, *rows], convention.mark)


def _cell(page: Page, entry: Entry, role: str, convention: Convention) -> str:
    label, cited = page.source(entry)
    definition = meaning(entry) if "expansion" in convention.roles else " ".join(paragraphs(entry))
    if entry.definition and entry.definition.origin == "writer":
        definition += f" ({label}: {plain(cited)})"
    cells = {
        "term": entry.term,
        "definition": definition,
        "expansion": "; ".join(long_forms(entry)),
        "acronym": entry.acronym or "",
        "variants": "; ".join([*spellings(entry), *entry.synonyms]),
    }
    return cells.get(role, "")
