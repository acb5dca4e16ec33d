"""Which elements of an HTML page are not its text: what is hidden, and what belongs to the site."""

import re
from functools import lru_cache

from lxml import etree

_TAGS = (
    "annotation annotation-xml audio button canvas datalist del dialog footer head iframe menu nav noembed noframes "
    "noscript object pre rp rt s script select strike style svg template textarea title video xmp"
)
_NOT_PROSE_TAGS = set(_TAGS.split())
_ROLES = "navigation banner contentinfo search menu menubar tablist doc-toc doc-index doc-noteref doc-backlink"
_NOT_PROSE_ROLES = set(_ROLES.split())
_PREFIX = r"(?:^| )(?:(?:site|page|main|top|global|md|docs?|wy|bd)[-_])?"
_FURNITURE_NAME = re.compile(
    _PREFIX + r"(?:nav(?:header|footer|box)|footer|masthead|toctree-wrapper|sphinxsidebar|headerlink|id_link|skip-link"
    r"|sr-only|visually-hidden|cookie-(?:banner|bar|consent|notice|popup)|indexdiv|indextable|programlisting"
    r"|literallayout|linenos|viewcode-link|footnote-(?:ref|reference|back|backref)|mw-editsection|mw-jump-link"
    r"|mw-cite-backlink|catlinks|printfooter|reflist|admonition-todo|nav[-_]panel)(?: |$)",
    re.I,
)
_DOUBTFUL_NAME = re.compile(
    _PREFIX + r"(?:nav(?:bar|igation)?|menu|breadcrumbs?|pagination|toc|table-of-contents|cookie-\w+|list-of-\w+"
    r"|(?:cmd|func)?synopsis|math)(?: |$)|^index$",
    re.I,
)
"""Names of furniture that a section about the same thing has too."""
_CONTAINERS = {"div", "ul", "table", "form"}
_SECTION_CLASS = re.compile(r"\b(?:(?:ref|sub)*sect(?:ion|\d)|chapter)\b")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SENTENCE = re.compile(r"\w\w [\w ,'-]{8,200}[.:]|(?:\w{1,30},? ){8}")

_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide\s*:\s*all)", re.I
)
_HIDING_CLASSES = {".hidden", ".hide", ".d-none", ".is-hidden", ".invisible"}
_SHOWN_ON_SOME_SCREENS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)")
_OPENED_BY_READERS = re.compile(r"\btab(?:bed|s|panel)?\b|collaps|accordion|toggle", re.I)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)


class Furniture:
    """Judges the elements of one page."""

    def __init__(self, root: etree._Element) -> None:
        self._hiding_selectors = set(_HIDING_CLASSES)
        for sheet in root.iter("style"):
            if sheet.get("media") != "print":
                self._read_rules(sheet.text or "")

    def includes(self, element: etree._Element, tag: str) -> bool:
        if tag in _NOT_PROSE_TAGS:
            return True
        if element.keys() and tag != "body" and (self.hides(element) or _is_named_so(element, tag)):
            return True
        if tag == "a":
            return element.text in ("§", "¶", "#", "↩")
        if tag == "li":  # a bare link, as in a menu
            is_link = len(element) == 1 and element[0].tag == "a"
            return is_link and not f"{element.text or ''}{element[0].tail or ''}".strip()
        if tag in ("header", "aside"):
            is_note = element.get("role") in ("note", "doc-footnote")
            return not is_note and next(element.iterancestors("article", "section", "main"), None) is None
        return False

    def hides(self, element: etree._Element) -> bool:
        """Whether no reader of the page sees the element. One that a click on a tab shows is not hidden."""
        for name, value in element.items():
            if name == "class":
                selectors = _class_selectors(value)
                is_hidden = not self._hiding_selectors.isdisjoint(selectors)
            elif name == "id":
                is_hidden = f"#{value}" in self._hiding_selectors
            elif name == "style":
                is_hidden = bool(_HIDING_STYLE.search(value))
            else:
                is_hidden = (name == "hidden" and value != "until-found") or (name, value) == ("aria-hidden", "true")
            if is_hidden:
                return not _OPENED_BY_READERS.search(f"{element.get('role')} {element.get('class')}")
        return False

    def _read_rules(self, sheet: str) -> None:
        """Note the plain selectors that hide things. A rule within `@media` holds for some readers only."""
        depth = 0
        for rule in _CSS_COMMENT.sub("", sheet).split("}"):
            *selectors, declarations = rule.split("{")
            if not depth and len(selectors) == 1 and _HIDING_STYLE.search(declarations):
                names = selectors[0].rpartition(";")[2].split(",")
                self._hiding_selectors.update(re.sub(r"^\w+", "", name.strip()) for name in names)
            depth = max(0, depth + len(selectors) - 1)


@lru_cache(maxsize=4096)
def _class_selectors(classes: str) -> tuple[str, ...]:
    return () if _SHOWN_ON_SOME_SCREENS.search(classes) else tuple(f".{name}" for name in classes.split())


def _is_named_so(element: etree._Element, tag: str) -> bool:
    """Whether the element's role, class or id is that of furniture."""
    classes = element.get("class", "")
    is_sure, is_doubtful = _judge_name(classes)
    if is_sure or element.get("role") in _NOT_PROSE_ROLES:
        return True
    if tag in _CONTAINERS and (name := element.get("id")) and not _SECTION_CLASS.search(classes):
        is_sure, is_doubtful_id = _judge_name(name)
        if is_sure:  # an id may be made from a section's heading
            return not (len(element) and element[0].tag in _HEADINGS[:3] and _holds_prose(element))
        is_doubtful = is_doubtful or is_doubtful_id
    return is_doubtful and not (tag == "span" and "math" in classes) and not _holds_prose(element)


@lru_cache(maxsize=4096)
def _judge_name(names: str) -> tuple[bool, bool]:
    return bool(_FURNITURE_NAME.search(names)), bool(_DOUBTFUL_NAME.search(names))


def _holds_prose(element: etree._Element) -> bool:
    """Whether it has a sentence outside its links."""
    for paragraph in element.iter("p", "dd"):
        unlinked = "".join([paragraph.text or "", *(child.tail or "" for child in paragraph)])
        if _SENTENCE.search(" ".join(unlinked[:1000].split())):
            return True
    return False
