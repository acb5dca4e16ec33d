"""Markdown of any dialect, Quarto and R Markdown too. It is turned into HTML with the same lines, and read as that."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import Any

import pyromark
import yaml

from glossator.base.errors import InputError
from glossator.reading import containers, html, templates
from glossator.reading.paragraphs import Paragraph, merged
from glossator.reading.titles import with_title
from glossator.text.clean import one_line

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
_LIST_AS_TABLE = {("List", None): "table", ("Item", "table"): "tr", ("List", "tr"): "", ("Item", "tr"): "td"}
_INLINE_TAG = re.compile(
    r"</?(?:a|abbr|acronym|b|br|code|dd|del|dfn|div|dt|em|font|hr|i|kbd|mark|q|s|samp|small|span|strike|strong|sup|tt"
    r"|u|var)[\s/>]",
    re.I,
)
"""Others are mostly placeholders, as in "git add <path>", or could swallow the rest of the page."""
_CLOSED_TAG = re.compile(r"</(script|style|template|svg|button|noscript)>", re.I)
_FRONT_MATTER = re.compile(r"\A\n*(---|\+\+\+) *\n(?!\n).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_SETTING = re.compile(r"^(title|description|summary|draft|published) *[:=].{0,1000}(?:\n +.{0,1000}){0,20}", re.M)


def read(text: str) -> Iterator[Paragraph]:
    settings: dict[str, Paragraph] = {}
    if front_matter := _FRONT_MATTER.match(text):
        settings = _settings(front_matter[0], is_toml=front_matter[1] == "+++")
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    for name, value in (("draft", "true"), ("published", "false")):
        if name in settings and settings[name][1].lower() == value:
            raise InputError(f"its front matter keeps it off the site ({name}: {value}); remove that to have it read")
    title = _setting_as_prose(settings.get("title"))
    description = _setting_as_prose(settings.get("description") or settings.get("summary"))
    return iter(with_title(read_body(text), title, description))


def read_body(text: str) -> list[Paragraph]:
    text, embedded = containers.unwrap(templates.strip(text))
    return merged(html.read_fragment(_as_html(text)), embedded)


def _settings(front_matter: str, is_toml: bool) -> dict[str, Paragraph]:
    """Each is parsed alone, since templates often make the whole invalid."""
    found = {}
    for match in _SETTING.finditer(front_matter):
        with suppress(yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
            parsed = tomllib.loads(match[0]) if is_toml else yaml.load(match[0], yaml.BaseLoader)
            value = parsed.get(match[1]) if isinstance(parsed, dict) else None
            if isinstance(value, str | bool) and match[1] not in found:
                found[match[1]] = front_matter.count("\n", 0, match.start()), one_line(str(value))
    return found


def _setting_as_prose(setting: Paragraph | None) -> Paragraph | None:
    return setting and (setting[0], " ".join(text for _, text in read_body(setting[1])))


def _as_html(text: str) -> str:
    data = text.encode()
    parts: list[str] = []
    open_tags: list[str] = []
    closed_tags = {name.lower() for name in _CLOSED_TAG.findall(text)}
    place = written = 0  # all line feeds before this byte are in the first so many parts
    in_header = False
    list_table: list[str] = []  # the classes of the heading that announced one
    events: Any = pyromark.events_with_range(text, options=_OPTIONS)
    owed = 0
    for event, span in events:
        name, content = _named(event)
        if name == "Text":
            parts.append(escape(content, quote=False))
        elif name == "Start":
            kind, details = _named(content)
            tag = _ELEMENTS.get(kind, "")
            if span["start"] > place and tag not in ("em", "del") and kind != "Link":
                owed += data.count(b"\n", place, span["start"]) - "".join(parts[written:]).count("\n")
                place, written = span["start"], len(parts) + 1
                parts.append("\n" * owed)
                owed = min(owed, 0)
            if kind == "Heading" and (classes := details["classes"]):
                tag = "div" if classes[0] in (containers.ALONE, containers.LIST_TABLE) else tag
                list_table = classes if classes[0] == containers.LIST_TABLE else []
            elif list_table and kind in ("List", "Item"):
                parent = next(filter(None, reversed(open_tags)), None)
                tag = _LIST_AS_TABLE.get((kind, parent if "table" in open_tags else None), tag)
            in_header = in_header or kind == "TableHead" or (tag == "table" and "header" in list_table)
            tag = "th" if in_header and tag == "td" else tag
            open_tags.append(tag)
            parts.append(tag and f"<{tag}>")
        elif name == "End":
            tag = open_tags.pop()
            parts.append(tag and f"</{tag}>")
            in_header = in_header and tag != "tr"
            list_table = [] if tag == "table" else list_table
        elif name in ("SoftBreak", "HardBreak"):
            parts.append("</dt>\n<dt>" if open_tags[-1] == "dt" else "\n")
        elif name in ("Code", "InlineMath"):
            lost_lines = data.count(b"\n", span["start"], span["end"]) - content.count("\n")
            is_run = content.startswith(("r ", "{r} ", "{python} "))  # R Markdown and Quarto show its result
            parts.append(("" if is_run else f"<code>{escape(content)}</code>") + "\n" * lost_lines)
        elif name == "Html":
            parts.append(content)
        elif name == "InlineHtml":
            is_passed = _INLINE_TAG.match(content) or content.strip("</>").partition(" ")[0].lower() in closed_tags
            is_block = content.lower().startswith(("<li", "<p>"))
            parts.append(content if is_passed else "<hr>" * is_block + "\n" * content.count("\n"))
    return "".join(parts)


def _named(event: str | dict[str, Any]) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
