"""Markdown, with a heading for each term."""

import re
from collections import Counter

from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.markup import Markup
from glossator.glossary.formats.page import NOTICE, Page
from glossator.text.clean import one_line

# Inline markup, with that of GitHub and MyST; and whatever could open a block.
_MARKUP = re.compile(r"[\\`*\[\]<>~|${}#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|-(?=-)|(?<= ):(?= )|^[!%(-/:-@^]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Python-Markdown, which MkDocs uses, would print a backslash before any other mark, and let HTML through.
_BACKSLASHED = frozenset("\\`*_{}[]()>#+-.!")


def render(page: Page) -> str:
    return "\n".join([opening(page), *headed(page, "##"), *closing(page)])


def opening(page: Page) -> str:
    return f"# Glossary\n\n{NOTICE if page.draft else comment(NOTICE)}\n"


def closing(page: Page) -> list[str]:
    return [comment(page.licence), ""] if page.licence else []


def comment(text: str) -> str:
    return f"<!-- {text} -->"


def headed(page: Page, marks: str) -> list[str]:
    anchors = Counter(map(_anchor, ["Glossary", *page.terms]))

    def refer(term: str) -> str:
        return f"[{escape(term)}](#{_anchor(term)})" if anchors[_anchor(term)] == 1 else escape(term)

    markup, lines = Markup(escape, link, refer), []
    for entry in page.entries:
        lines += [f"{marks} {markup.text(entry.term)}", "", *markup.block(page, entry)]
    return lines


def escape(text: str) -> str:
    escaped = _MARKUP.sub(lambda match: f"\\{match[0]}" if match[0] in _BACKSLASHED else _entity(match[0]), text)
    return _NUMBERED.sub(r"\1\\\2", escaped)


def link(citation: Citation) -> str:
    return f"[{escape(one_line(citation.text))}]({citation.url})"


def _entity(mark: str) -> str:
    return {"<": "&lt;", "&": "&amp;"}.get(mark, f"&#{ord(mark)};")


def _anchor(heading: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
