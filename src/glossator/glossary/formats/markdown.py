"""Markdown, with a heading for each term."""

import re
from collections import Counter

from glossator.glossary.formats.parts import NOTICE, alphabetical, markup
from glossator.glossary.results import Glossary
from glossator.text.clean import one_line

OPENING = f"# Glossary\n\n{NOTICE}\n"

# Inline markup, with that of GitHub and MyST; and whatever could open a block.
_MARKUP = re.compile(r"[\\`*\[\]<>~|${}#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|-(?=-)|(?<= ):(?= )|^[!-/:-@^]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def render(glossary: Glossary) -> str:
    anchors = Counter(_anchor(term) for term in ["Glossary", *(entry.term for entry in glossary.entries)])

    def link(term: str) -> str:
        return f"[{escape(term)}](#{_anchor(term)})" if anchors[_anchor(term)] == 1 else escape(term)

    lines = [OPENING]
    for entry in alphabetical(glossary):
        lines += [f"## {escape(one_line(entry.term))}", "", *markup(entry, escape, link), ""]
    return "\n".join(lines)


def _anchor(heading: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
