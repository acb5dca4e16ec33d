"""Sphinx's glossary directive in reStructuredText."""

import re
from urllib.parse import unquote

from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.markup import Markup, fits_role
from glossator.glossary.formats.page import NOTICE, Page
from glossator.text.clean import one_line

# Inline markup, addresses that would become links, and what Sphinx would turn into a dash or a classifier.
_MARKUP = re.compile(r"[\\`*|@]|_(?![^\W_])|:(?![\d ])|(?<= ):|-(?=-)")
_OPENS_BLOCK = re.compile(r"\W|_|\w+[.)]( |$)")
_DOCUMENT = re.compile(r"([\w./ -]+)\.rst")


def render(page: Page) -> str:
    opening = f"Glossary\n========\n\n{NOTICE if page.draft else comment(NOTICE)}\n"
    return "\n".join([opening, *directive(page), *closing(page)])


def directive(page: Page, indent: str = "   ") -> list[str]:
    return [".. glossary::", "", *(f"{indent}{line}".rstrip() for line in MARKUP.directive(page, indent))]


def closing(page: Page) -> list[str]:
    return [comment(page.licence), ""] if page.licence else []


def comment(text: str) -> str:
    return ".. " + "\n".join(f"   {line}".rstrip() for line in text.splitlines()).lstrip()


def escape(text: str) -> str:
    # A backslash and a space stand for nothing, and keep a line from opening a list or a directive.
    return "\\ " * bool(_OPENS_BLOCK.match(text)) + _MARKUP.sub(r"\\\g<0>", text)


def link(citation: Citation) -> str:
    text, url = re.sub(r"[\\`<>]", r"\\\g<0>", one_line(citation.text)), citation.url or ""
    if citation.is_neighbour and (document := _DOCUMENT.fullmatch(unquote(url))):
        return f":doc:`{text} <{document[1]}>`"
    return f"`{text} <{re.sub('_$', '%5F', url)}>`__"


MARKUP = Markup(escape, link, lambda term: f":term:`{term}`" if fits_role(term) else escape(term))
