"""HTML."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from glossator.errors import InputError
from glossator.reading.paragraphs import Paragraph, Writer
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

_BLOCKS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], HEADING),
    "dt": TERM,
    **dict.fromkeys(
        "address article blockquote body caption center dd details div dl fieldset figcaption figure form header hr "
        "legend li main ol p section summary table td th tr ul".split(),
        "",
    ),
}
_STYLES = {
    **dict.fromkeys(["code", "tt", "kbd", "samp", "var"], CODE),
    **dict.fromkeys(["em", "i", "strong", "b", "dfn"], EMPHASIS),
}
_NOT_PROSE = set(
    "audio button canvas dialog footer head iframe math menu nav noscript object pre rt script select style svg "
    "template textarea video xmp".split()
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


def read(text: str) -> Iterator[Paragraph]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("its elements are nested too deeply; close the tags that were left open")
    if root is None:
        return
    mains = root.xpath("//main | //*[@role='main']") if "main" in text else []
    writer = Writer()
    walk = etree.iterwalk(mains[0] if len(mains) == 1 else root, events=("start", "end"))
    skipped = None
    for event, element in walk:
        tag = element.tag
        if event == "start":
            if tag in _NOT_PROSE or _is_furniture(element, tag):
                walk.skip_subtree()
                skipped = element
                continue
            if tag in _BLOCKS:
                writer.start(element.sourceline - 1, _BLOCKS[tag])
            elif tag in _STYLES:
                writer.open(_STYLES[tag])
            elif tag == "br":
                writer.add(" ")
            if content := element.text:
                writer.add(content)
            continue
        if tag in _BLOCKS or tag == "pre":
            writer.end()
        elif tag in _STYLES and element is not skipped:
            writer.close(_STYLES[tag])
        if element is skipped:
            writer.skip("".join(element.itertext()).count("\n"))
        if (content := element.tail) and element not in mains[:1]:
            writer.add(content)
    writer.end()
    yield from writer.paragraphs


def _is_furniture(element: etree._Element, tag: str) -> bool:
    """Whether the element belongs to the site rather than to the page's text."""
    if tag in ("html", "body"):
        return False
    if tag in ("header", "aside"):
        return next(element.iterancestors("article", "section", "main"), None) is None
    for name, value in element.items():
        if name == "class" or (name == "id" and tag in ("div", "ul", "table")):
            if _is_furniture_name(value):
                return True
        elif name == "hidden" or (name == "role" and value in _NOT_PROSE_ROLES):
            return True
    return False


@lru_cache(maxsize=4096)
def _is_furniture_name(names: str) -> bool:
    return names in ("index", "header") or _NOT_PROSE_NAME.search(names) is not None
