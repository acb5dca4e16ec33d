"""One searchable page that needs no other file."""

import html
from importlib.resources import files
from urllib.parse import quote

from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.markup import Markup
from glossator.glossary.formats.page import NOTICE, Item, Page, long_forms, meaning
from glossator.glossary.results import Entry
from glossator.text.clean import one_line

OPENING = '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="Glossator">\n'


def render(page: Page) -> str:
    ranks = {entry.term: rank for rank, entry in enumerate(page.glossary.entries)}
    # Readers' entries go by the magnitude of their uses, which a small change to the text leaves as it is.
    articles = (
        _article(page, entry, ranks[entry.term] if page.draft else 32 - entry.uses.bit_length())
        for entry in page.entries
    )
    text = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    if page.licence:
        footer = f"<details><summary>WordNet's licence</summary>{html.escape(page.licence)}</details>"
        text = text.replace("</main>", f"{footer}\n</main>")
    return OPENING + text.replace("<!--notice-->", NOTICE * page.draft).replace("<!--entries-->", "\n".join(articles))


def anchor(term: str) -> str:
    return "term-" + quote(one_line(term).replace(" ", "_"), safe="")


def link(citation: Citation) -> str:
    return f'<a href="{html.escape(citation.url or "")}">{_MARKUP.text(citation.text)}</a>'


def _article(page: Page, entry: Entry, rank: int) -> str:
    text = _MARKUP.text
    names = "|".join(sorted({*entry.names, *long_forms(entry), *entry.synonyms}))
    expansion = f" <small>{text('; '.join(long_forms(entry)))}</small>" if entry.expansion else ""
    rows = "".join(f"<dt>{label}</dt> {_value(items)}\n" for label, items in page.facts(entry))
    return (
        f'<article id="{anchor(entry.term)}" data-rank="{rank}" data-names="{text(names)}">\n'
        f"<h2>{_refer(entry.term)}{expansion}</h2>\n"
        + (f"<p>{text(meaning(entry))}</p>\n" if entry.definition else "")
        + (f"<dl>\n{rows}</dl>\n" if rows else "")
        + "</article>"
    )


def _value(items: list[Item]) -> str:
    """The page's search passes over places."""
    is_place = any(isinstance(item, Citation) for item in items)
    return ('<dd class="place">' if is_place else "<dd>") + _MARKUP.items(items) + "</dd>"


def _refer(term: str) -> str:
    return f'<a href="#{anchor(term)}">{_MARKUP.text(term)}</a>'


_MARKUP = Markup(html.escape, link, _refer)
