"""Sphinx's glossary directive in MyST Markdown."""

from glossator.glossary.formats.markdown import closing, escape, link, opening
from glossator.glossary.formats.markup import Markup, fits_role
from glossator.glossary.formats.page import Page

MARKUP = Markup(escape, link, lambda term: f"{{term}}`{term}`" if fits_role(term) else escape(term))


def render(page: Page) -> str:
    return "\n".join([opening(page), "```{glossary}", *MARKUP.directive(page), "```", "", *closing(page)])
