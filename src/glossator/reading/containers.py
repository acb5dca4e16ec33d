"""Rewrites the block syntax that site generators add to Markdown, so that CommonMark's parser sees the prose in it.

Every line stays where it is. Words that must be a paragraph of their own become a heading of the class ALONE, since
no other block ends with its line.
"""

import re

from glossator.reading import rst, sphinx
from glossator.reading.paragraphs import Paragraph, indent_of
from glossator.reading.templates import HIDING_CLASS, NO_TAGS, TAG, TITLE

ALONE = "-alone"
LIST_TABLE = "-list-table"
"""The class of an empty heading that says that the next list is a table."""

_MKDOCS = re.compile(r"""(?:!!!|\?\?\?\+?|===[!+]{0,2}) *(?=[\w"'])(?:[\w-]++ *+){0,3}(?:["'](?P<title>.*)["'] *)?""")
_COLON_FENCE = re.compile(r"(?P<fence>:{3,}+|/{3,}+) *+(?:\{(?P<braced>[^{}]*)\}|(?P<name>[\w.-]+))? *+(?P<rest>.*)")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_ABBREVIATION = re.compile(r"\*\[([^\]]+)\] ?: *(.*)")
_SCRIPT = re.compile(r"""import (?:.* from ['"]|['"]|\{[^}]*$)|export (?:const|default|function|let|var|async|\{)""")
_NO_TEXT = re.compile(
    r"\([\w:./ -]+\)= *$|\+\+\+(?: *$| \{)|-+8<-+|\[\[?_?(?i:toc)_?\]\]? *$|<<< [@./]|\\(?:newpage|pagebreak) *$"
    r"|(?:[-*+]|\d+\.) +\[[^\]]*\]\(#[^)]*\) *$"
)
_OPENING_ELEMENT = re.compile(r"<(?:div|details|section|aside|figure|summary)\b.*> *$")
_PER_CENT = re.compile(r"% ?(?:of |[^=:]{1,20}= )")
_CALLOUT = re.compile(r"(>[> ]*)\[![\w-]+\][-+]? *(.*)")
_TITLES = re.compile(f"{TITLE}([^{TAG}]*){TAG}")
_SPECIAL_STARTS = frozenset("!?=:~/*ie(+-[<\\%>0123456789")


def unwrap(text: str) -> tuple[str, list[Paragraph]]:
    """CommonMark, and the paragraphs of any reStructuredText within it."""
    rewriter = _Rewriter(text)
    return rewriter.rewrite(), rewriter.embedded


def _alone(text: str) -> str:
    return f"# {text} {{.{ALONE}}}" if text.strip() else ""


class _Rewriter:
    def __init__(self, text: str) -> None:
        self._is_myst = ":::{" in text
        self.embedded: list[Paragraph] = []
        self._lines = text.split("\n")
        self._bodies: list[tuple[int, int]] = []
        """The indent of each open container's content, and how far its lines move left."""
        self._opener: int | None = None
        """The indent of the last line, if it opened a container."""
        self._glossary_end = 0

    def rewrite(self) -> str:
        lines, bodies = self._lines, self._bodies
        for at, line in enumerate(lines):
            text = line.lstrip(" ")
            if not text:
                continue
            indent = len(line) - len(text)
            while bodies and indent < bodies[-1][0]:
                bodies.pop()
            shift = bodies[-1][1] if bodies else 0
            if self._opener is not None and indent > self._opener:
                depth = min(indent - self._opener, 4)
                shift += depth
                bodies.append((self._opener + depth, shift))
            self._opener = None
            if TAG in text:
                text = self._without_tags(at, text, indent)
            if text[:1] in _SPECIAL_STARTS:
                text = self._rewrite_line(at, text, indent)
            lines[at] = " " * (indent - shift) + text if text else ""
        return "\n".join(lines)

    def _follows_break(self, at: int) -> bool:
        return not at or self._lines[at - 1].lstrip()[:1] in ("", "#")

    def _without_tags(self, at: int, text: str, indent: int) -> str:
        if not _TITLES.sub("", text).strip(TAG + " "):
            if TITLE in text and not self._follows_break(at) and not self._lines[at - 1].endswith((".", ":")):
                return text.translate(NO_TAGS)  # words of a sentence that was wrapped around them
            self._opener = indent
            return _alone("<hr>".join(_TITLES.findall(text)))
        if text.startswith("[") and f"]: {TAG}" in text:  # a link's address
            return text.replace(TAG, "#")
        bare = text.replace(TAG + TITLE, " ").translate(NO_TAGS).lstrip()
        is_wrapped = text[0] in (TAG, TITLE) and text.rstrip(" ").endswith(TAG) and text.count(TAG) == 2
        if is_wrapped and self._follows_break(at):
            return _alone(bare)
        return bare

    def _rewrite_line(self, at: int, text: str, indent: int) -> str:
        if _NO_TEXT.match(text):
            return ""
        if text[0] == "%":  # MyST's comment, unless it is a per cent sign
            follows_number = at and self._lines[at - 1].rstrip()[-1:].isdigit()
            return text if not self._is_myst and (follows_number or _PER_CENT.match(text)) else ""
        if text.startswith(": ") and at > 1 and self._lines[at - 2].startswith("|"):  # Pandoc's caption of a table
            return text[2:]
        if text.startswith("~ ") and text[2:3].isalpha():  # its other mark of a definition
            return ":" + text[1:]
        if fence := _COLON_FENCE.match(text):
            self._opener = indent
            return self._directive(at, fence) if fence["braced"] or fence["name"] else ""
        if block := _MKDOCS.fullmatch(text):
            self._opener = indent
            return _alone(block["title"] or "")
        if abbreviation := _ABBREVIATION.match(text):
            return _alone(f"<dt>{abbreviation[1]}</dt><dd>{abbreviation[2]}</dd>") if abbreviation[2] else ""
        if callout := _CALLOUT.match(text):
            return callout[1] + _alone(callout[2])
        if _SCRIPT.match(text) and self._follows_break(at):
            while (at := at + 1) < len(self._lines) and self._lines[at].strip():
                self._lines[at] = ""
            return ""
        if _OPENING_ELEMENT.match(text):
            self._opener = indent
        return text

    def _directive(self, at: int, fence: re.Match[str]) -> str:
        """Deal with the body of MyST's directive, Pandoc's div or an admonition, and return what its line shows."""
        name, rest = fence["braced"] or fence["name"], fence["rest"].strip(" :|")
        is_myst = bool(fence["braced"])
        options = "" if name == "eval-rst" else self._take_options(at)
        if HIDING_CLASS.search(name) or (is_myst and sphinx.is_unshown(name, rest, options)):
            self._take_body(at)
            return ""
        if name == "eval-rst":
            self.embedded += [(at + 1 + line, text) for line, text in rst.read("\n".join(self._take_body(at)))]
            return ""
        if name == "glossary":
            self._mark_terms(at)
        if name == "list-table":
            has_header = re.search(r"header-rows: *[1-9]", options)
            return f"# {rest} {{.{LIST_TABLE}{' .header' if has_header else ''}}}"
        if not is_myst:
            return _alone(re.sub(r"\{.*", "", rest).strip("[]"))
        if sphinx.OBJECTS.fullmatch(name):
            return _alone(f"<dt>`{sphinx.object_name(rest)}`</dt>")
        if sphinx.TITLED.fullmatch(name):
            return _alone(rest)
        if sphinx.VERSIONS.fullmatch(name):
            return rest.partition(" ")[2]
        return rest if sphinx.ADMONITIONS.fullmatch(name) else ""

    def _end_of_body(self, at: int) -> int:
        depth = 1
        for end in range(at + 1, len(self._lines)):
            if fence := _COLON_FENCE.match(self._lines[end].lstrip()):
                depth += 1 if fence["braced"] or fence["name"] else -1
                if not depth:
                    return end
        return len(self._lines)

    def _take_body(self, at: int) -> list[str]:
        end = self._end_of_body(at)
        body = [line.translate(NO_TAGS) for line in self._lines[at + 1 : end]]
        self._lines[at + 1 : end] = [""] * len(body)
        return body

    def _take_options(self, at: int) -> str:
        lines, end = self._lines, at + 1
        following = [line.strip() for line in lines[end : end + 30]]
        if following[:1] == ["---"] and "---" in following[1:]:
            end += following.index("---", 1) + 1
        while end < len(lines) and _OPTION.match(lines[end].lstrip()):
            end += 1
        options = "\n".join(lines[at + 1 : end])
        lines[at + 1 : end] = [""] * (end - at - 1)
        return options

    def _mark_terms(self, at: int) -> None:
        """A glossary's definitions are indented below their terms, or follow a colon."""
        if at < self._glossary_end:
            return
        self._glossary_end = self._end_of_body(at)
        lines, margin = self._lines, None
        for place in range(at + 1, self._glossary_end):
            text = lines[place].strip()
            if not text or text[0] == "%":
                continue
            margin = indent_of(lines[place]) if margin is None else margin
            if indent_of(lines[place]) > margin:
                lines[place] = " " * margin + text
            elif text.startswith(": "):
                lines[place] = " " * margin + text[1:].lstrip()
            elif len(text.split()) <= 8 and not (text.endswith(".") and " " in text):
                lines[place] = " " * margin + _alone(f"<dt>{text.partition(' : ')[0]}</dt>")
