"""Markdown of any dialect, Quarto and R Markdown too. It is turned into HTML with the same lines, and read as that."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import pyromark

from glossator.reading import containers, front_matter, html, templates
from glossator.reading.paragraphs import Paragraph, merged
from glossator.reading.titles import with_title

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_WIKILINKS
)
_ELEMENTS = {
    "Paragraph": "p",
    "Heading": "h1",
    "List": "ul",
    "Item": "li",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "TableCell": "td",
    "DefinitionList": "dl",
    "DefinitionListTitle": "dt",
    "DefinitionListDefinition": "dd",
    "Emphasis": "em",
    "Strong": "em",
    "Strikethrough": "del",
    "CodeBlock": "nav",  # any block that is not read
    "Image": "del",
}
_INLINE_KINDS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_CODE_TO_RUN = ("r ", "{r} ", "{python} ")  # R Markdown and Quarto show its result
_LIST_AS_TABLE = {("List", None): "table", ("Item", "table"): "tr", ("List", "tr"): "", ("Item", "tr"): "td"}
_INLINE_TAG = re.compile(
    r"</?(?:a|abbr|acronym|b|br|code|dd|del|dfn|div|dt|em|font|hr|i|kbd|mark|q|s|samp|small|span|strike|strong|sup|tt"
    r"|u|var)[\s/>]",
    re.I,
)
"""Others are mostly placeholders, as in "git add <path>", or could swallow the rest of the page."""
_CLOSED_TAG = re.compile(r"</(p|script|style|template|svg|button|noscript)>", re.I)


def read(text: str) -> Iterator[Paragraph]:
    body, title, description = front_matter.split(text)
    return iter(with_title(read_body(body), _setting_as_prose(title), _setting_as_prose(description)))


def read_body(text: str) -> list[Paragraph]:
    text, embedded = containers.unwrap(templates.strip(text))
    return merged(html.read_fragment(_Translator(text).translate()), embedded)


def _setting_as_prose(setting: Paragraph | None) -> Paragraph | None:
    return setting and (setting[0], " ".join(text for _, text in read_body(setting[1])))


class _Translator:
    """Writes HTML for the parser's events, with line feeds added so that each block starts on its line."""

    def __init__(self, text: str) -> None:
        self._text, self._data = text, text.encode()
        self._closed_tags = {name.lower() for name in _CLOSED_TAG.findall(text)}
        self._parts: list[str] = []
        self._open_tags: list[str] = []
        self._counted_bytes = self._counted_parts = self._lines_ahead = 0
        self._list_table: list[str] = []
        """The classes of the heading that announced one."""
        self._in_header = False

    def translate(self) -> str:
        add = self._parts.append
        events: Any = pyromark.events_with_range(self._text, options=_OPTIONS)
        for event, span in events:
            name, content = _named(event)
            if name == "Text":
                add(escape(content, quote=False))
            elif name == "Start":
                self._start(*_named(content), span["start"])
            elif name == "End":
                self._end()
            elif name in ("SoftBreak", "HardBreak"):
                add("</dt>\n<dt>" if self._open_tags[-1] == "dt" else "\n")
            elif name in ("Code", "InlineMath"):
                if not content.startswith(_CODE_TO_RUN):
                    add(f"<code>{escape(content, quote=False)}</code>")
                add("\n" * (self._data.count(b"\n", span["start"], span["end"]) - content.count("\n")))
            elif name == "Html":
                add(content)
            elif name == "InlineHtml":
                add(self._inline_html(content))
        return "".join(self._parts)

    def _start(self, kind: str, details: Any, place: int) -> None:
        tag = _ELEMENTS.get(kind, "")
        if kind not in _INLINE_KINDS and place > self._counted_bytes:
            self._catch_up(place)
        if kind == "Heading":
            classes = details["classes"]
            tag = "div" if containers.ALONE in classes or containers.LIST_TABLE in classes else tag
            self._list_table = classes if containers.LIST_TABLE in classes else self._list_table
        elif self._list_table and kind in ("List", "Item"):
            parent = next(filter(None, reversed(self._open_tags)), None)
            tag = _LIST_AS_TABLE.get((kind, parent if parent in ("table", "tr", "td") else None), tag)
        if kind == "TableHead" or (tag == "table" and "header" in self._list_table):
            self._in_header = True
        self._open_tags.append(tag)
        if tag:
            self._parts.append("<thead><tr>" if tag == "tr" and self._in_header else f"<{tag}>")

    def _end(self) -> None:
        tag = self._open_tags.pop()
        if tag == "tr" and self._in_header:
            tag, self._in_header = "thead", False
        elif tag == "table":
            self._list_table = []
        if tag:
            self._parts.append(f"</{tag}>")

    def _catch_up(self, place: int) -> None:
        written = "".join(self._parts[self._counted_parts :]).count("\n") + self._lines_ahead
        owed = self._data.count(b"\n", self._counted_bytes, place) - written
        self._parts.append("\n" * owed)
        self._counted_bytes, self._counted_parts, self._lines_ahead = place, len(self._parts), max(-owed, 0)

    def _inline_html(self, tag: str) -> str:
        if _INLINE_TAG.match(tag) or tag.strip("</>").partition(" ")[0].lower() in self._closed_tags:
            return tag
        starts_block = tag.lower().startswith(("<li>", "<p>"))  # as in a table's cell
        return "<hr>" * starts_block + "\n" * tag.count("\n")


def _named(event: str | dict[str, Any]) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
