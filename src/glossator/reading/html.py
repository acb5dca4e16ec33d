"""HTML."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from glossator.base.errors import InputError
from glossator.reading.paragraphs import Paragraph, Writer
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

_PLAIN_BLOCKS = (
    "address article aside blockquote body caption center dd details div dl fieldset figcaption figure form header hr "
    "legend li main ol p pre section summary table td th tr ul"
)
_BLOCKS = {**dict.fromkeys(_PLAIN_BLOCKS.split(), ""), **{f"h{level}": HEADING for level in range(1, 7)}, "dt": TERM}
_STYLES = {
    **dict.fromkeys(["code", "tt", "kbd", "samp", "var"], CODE),
    **dict.fromkeys(["em", "i", "strong", "b", "dfn"], EMPHASIS),
}
_CLASS_STYLES = {"firstterm": EMPHASIS, "dfn": EMPHASIS, "replaceable": CODE, "parameter": CODE}
_NOT_PROSE_TAG = re.compile(
    "audio|button|canvas|dialog|footer|head|iframe|math|menu|nav|noscript|object|pre|rt|script|select|style|svg"
    "|template|textarea|video|xmp"
)
_NOT_PROSE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "doc-toc", "doc-index"}
_NOT_PROSE_NAME = re.compile(
    r"(?:^| )(?:(?:site|page|main|top|global|md|docs?|wy|bd)[-_])?"
    r"(?:nav(?:bar|igation|header|footer|box)?|menu|footer|masthead|breadcrumbs?|pagination|toc|toctree-wrapper"
    r"|table-of-contents|sphinxsidebar|headerlink|id_link|skip-link|sr-only|visually-hidden|cookie-\w+"
    r"|indexdiv|indextable|list-of-\w+|(?:cmd|func)?synopsis|programlisting|literallayout|linenos|viewcode-link"
    r"|footnote-reference|mw-editsection|mw-jump-link|catlinks|printfooter|reflist|math)(?: |$)",
    re.I,
)
_MAIN = re.compile(r"main[\s>\"']")
_TOO_DEEP = "its elements are nested too deeply; close the tags that were left open"


def read(text: str) -> Iterator[Paragraph]:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    root = etree.fromstring(text.encode(), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError(_TOO_DEEP)
    writer = Writer()
    if root is not None:
        mains = root.xpath("//main | //*[@role='main']") if _MAIN.search(text) else []
        try:
            _write(mains[0] if len(mains) == 1 else root, writer)
        except RecursionError as error:
            raise InputError(_TOO_DEEP) from error
    writer.end()
    return iter(writer.paragraphs)


def _write(parent: etree._Element, writer: Writer) -> None:
    """Write what an element holds."""
    if text := parent.text:
        writer.add(text)
    for element in parent:
        tag = element.tag
        is_prose, kind, style = _role(tag, element.get("class"))
        if not is_prose or _is_furniture(element, tag):
            if kind is not None:
                writer.end()
            else:
                writer.skip("".join(element.itertext()).count("\n"))
        elif kind is not None:
            writer.start(element.sourceline - 1, kind)
            _write(element, writer)
            writer.end()
        elif style:
            writer.open(style)
            _write(element, writer)
            writer.close(style)
        elif tag == "br":
            writer.add(" ")
        else:
            _write(element, writer)
        if text := element.tail:
            writer.add(text)


@lru_cache(maxsize=4096)
def _role(tag: str, classes: str | None) -> tuple[bool, str | None, str | None]:
    """Whether such an element may hold prose, the mark of the paragraph that it starts, and its style."""
    is_furniture = classes and tag != "body" and (classes == "index" or _NOT_PROSE_NAME.search(classes))
    style = _CLASS_STYLES.get(classes or "") or _STYLES.get(tag)
    return not (is_furniture or _NOT_PROSE_TAG.fullmatch(tag)), _BLOCKS.get(tag), style


def _is_furniture(element: etree._Element, tag: str) -> bool:
    """Whether the element belongs to the site rather than to the page's text, though its class does not say so."""
    if tag == "a":
        return element.text in ("§", "¶", "#", "↩")
    if tag == "li":  # a bare link, as in a menu
        return (
            len(element) == 1 and element[0].tag == "a" and not f"{element.text or ''}{element[0].tail or ''}".strip()
        )
    if tag in ("header", "aside"):
        return next(element.iterancestors("article", "section", "main"), None) is None
    if tag in ("div", "ul", "table", "form"):
        is_hidden = element.get("hidden") is not None
        return (
            is_hidden or element.get("role") in _NOT_PROSE_ROLES or bool(_NOT_PROSE_NAME.match(element.get("id", "")))
        )
    return False
