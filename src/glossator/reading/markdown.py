"""Markdown: CommonMark with GitHub's tables, front matter, footnotes and definition lists."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from glossator.reading import html
from glossator.reading.paragraphs import Paragraph, Writer
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_BLOCKS = {
    "Heading": HEADING,
    "DefinitionListTitle": TERM,
    **dict.fromkeys(["Paragraph", "Item", "TableCell", "DefinitionListDefinition"], ""),
}
_NOT_PROSE = {"CodeBlock", "Image", "HtmlBlock"}
_TAGS = {"code": CODE, "tt": CODE, "kbd": CODE, "em": EMPHASIS, "i": EMPHASIS, "b": EMPHASIS, "strong": EMPHASIS}
_FRONT_MATTER = re.compile(r"\A\n*(---|\+\+\+) *\n(?!\n).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_CONTENTS_ENTRY = re.compile(r"^ *(?:[-*+]|\d+\.) +\[[^\]\n]*\]\(#[^)\n]*\) *$", re.M)
_TEMPLATE = re.compile(r"\{\{[<%].{0,500}?[>%]\}\}|\{%.{0,500}?%\}|^ *:::.*|^import .* from ['\"].*", re.M)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) +[\w\"].*((?:\n(?:    .*| *$))*)", re.M)


def read(text: str) -> Iterator[Paragraph]:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    text = _TEMPLATE.sub("", _CONTENTS_ENTRY.sub("", text))
    # MkDocs indents the text of its admonitions, which CommonMark would take for code.
    text = _ADMONITION.sub(lambda match: match[1].replace("\n    ", "\n"), text)
    data = text.encode()
    writer = Writer()
    line = place = hidden = 0
    events: Any = pyromark.events_with_range(text, options=_OPTIONS)
    for event, span in events:
        name, content = _named(event)
        if name in ("Start", "End"):
            tag = _named(content)[0]
            if name == "Start" and span["start"] > place:
                line += data.count(b"\n", place, span["start"])
                place = span["start"]
            if tag in _NOT_PROSE:
                hidden += 1 if name == "Start" else -1
                if tag != "Image":
                    writer.end()
                if tag == "HtmlBlock" and name == "Start":
                    block = data[span["start"] : span["end"]].decode()
                    writer.paragraphs += [(line + start, prose) for start, prose in html.read(block)]
            elif tag in _BLOCKS:
                writer.start(line, _BLOCKS[tag]) if name == "Start" else writer.end()
            elif tag in ("Emphasis", "Strong") and not hidden:
                writer.open(EMPHASIS) if name == "Start" else writer.close(EMPHASIS)
        elif name in ("SoftBreak", "HardBreak"):
            writer.add("\n")
        elif hidden:
            continue
        elif name == "Text":
            writer.add(content)
        elif name in ("Code", "InlineMath"):
            writer.add(CODE + content + CODE + "\n" * data.count(b"\n", span["start"], span["end"]))
        elif name == "InlineHtml":
            writer.add(" " if content.startswith("<br") else _TAGS.get(content.strip("</>"), ""))
    writer.end()
    yield from writer.paragraphs


def _named(event: str | dict[str, Any]) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
