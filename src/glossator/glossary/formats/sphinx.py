"""Sphinx's glossary directive in reStructuredText."""

import re

from glossator.glossary.formats.parts import NOTICE, directive
from glossator.glossary.results import Glossary

OPENING = f"Glossary\n========\n\n{NOTICE}\n"

# Inline markup, addresses that would become links, and what Sphinx would turn into a dash or a classifier.
_MARKUP = re.compile(r"[\\`*|@]|_(?![^\W_])|:(?![\d ])|(?<= ):|-(?=-)")
_OPENS_BLOCK = re.compile(r"\W|_|\w+[.)]( |$)")


def render(glossary: Glossary) -> str:
    body = (f"   {line}".rstrip() for line in directive(glossary, _escape, ":term:"))
    return "\n".join([OPENING, ".. glossary::", "", *body])


def _escape(text: str) -> str:
    # A backslash and a space stand for nothing, and keep a line from opening a list or a directive.
    return "\\ " * bool(_OPENS_BLOCK.match(text)) + _MARKUP.sub(r"\\\g<0>", text)
