"""One JSON document, or JSON Lines with an entry a line."""

import json

from glossator.glossary.formats.page import Page, quotes_wordnet


def render(page: Page) -> str:
    return json.dumps({"generator": "Glossator", **page.glossary.to_dict()}, indent=1) + "\n"


def render_lines(page: Page) -> str:
    """The first entry that holds text of WordNet's has its notice too."""
    lines, notice = [], page.glossary.notice
    for entry in page.glossary.entries:
        fields = {"generator": "Glossator", **entry.to_dict()}
        if notice and (entry.senses or quotes_wordnet(entry)):
            fields["notice"], notice = notice, None
        lines.append(json.dumps(fields) + "\n")
    return "".join(lines)
