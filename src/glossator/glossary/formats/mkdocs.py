"""Python-Markdown's abbreviations, which MkDocs shows as tooltips wherever a term stands."""

import re
from collections.abc import Iterator

from glossator.glossary.formats.markdown import closing, comment
from glossator.glossary.formats.page import NOTICE, Page, alphabetical, long_forms, meaning, plain
from glossator.glossary.results import Entry
from glossator.text.clean import one_line

# It matches between word boundaries, and has no way to escape a bracket or a backslash.
_MATCHABLE = re.compile(r"\w(?:[^\\\[\]<>]*\w)?")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def render(page: Page) -> str:
    tips: dict[str, str] = {}
    for entry in alphabetical(page.glossary):
        for name, tip in _tips(page, entry):
            tips.setdefault(name, _ENTITY.sub("&amp;", one_line(tip)))
    lines = (f"*[{name}]: {tip}" for name, tip in tips.items())
    return "\n".join([comment(NOTICE), "", *lines, "", *closing(page)])


def holds(entry: Entry) -> bool:
    explained = [entry.term] if entry.is_explained else []
    return any(_MATCHABLE.fullmatch(one_line(name)) for name in (*explained, entry.acronym or ""))


def _tips(page: Page, entry: Entry) -> Iterator[tuple[str, str]]:
    """Matching is exact, so each spelling needs a line, and one more for the start of a sentence."""
    definition = meaning(entry)
    if entry.definition and entry.definition.origin == "writer":
        label, items = page.source(entry)
        definition += f" ({label}: {plain(items)})"
    own = ": ".join(filter(None, ["; ".join(long_forms(entry)), definition]))
    names = sorted({entry.term, *entry.variants})
    tips = [(spelling, own) for name in names for spelling in (name, name[:1].upper() + name[1:])]
    if entry.acronym:
        tips.append((entry.acronym, ": ".join(filter(None, [entry.term, definition]))))
    return ((one_line(name), tip) for name, tip in tips if tip and _MATCHABLE.fullmatch(one_line(name)))
