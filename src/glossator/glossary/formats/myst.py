"""Sphinx's glossary directive in MyST Markdown."""

from glossator.glossary.formats.markdown import OPENING, escape
from glossator.glossary.formats.parts import directive
from glossator.glossary.results import Glossary


def render(glossary: Glossary) -> str:
    return "\n".join([OPENING, "```{glossary}", *directive(glossary, escape, "{term}"), "```", ""])
