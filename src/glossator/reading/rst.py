"""reStructuredText with Sphinx's additions, read by its indentation. A full parser would take most of a build."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from glossator.reading.paragraphs import Paragraph, is_prose
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

_ADMONITIONS = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning|rubric|sidebar|topic"
)
"""Directives whose text may start on their first line."""
_NOT_PROSE = re.compile(
    "autosummary|code|code-block|contents|csv-table|digraph|doctest|graph|graphviz|highlight|image|include|index|"
    "ipython|jupyter-execute|kernel-doc|kernel-include|kernel-render|literalinclude|math|mermaid|meta|parsed-literal|"
    "plot|productionlist|raw|sourcecode|tabularcolumns|testcleanup|testcode|testoutput|testsetup|toctree|uml"
)

_ADORNMENT = re.compile(r"(?:([!-/:-@\[-`{-~])\1{2,}|==|--)$")
_DIRECTIVE = re.compile(r"\.\. +([\w:+.-]+?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\] ]+\](?: +|$)")
_MARKER = re.compile(r"(?:(?:[-*+•|]|\(?(?:\d{1,3}|#|[a-zA-Z]|[ivx]{2,4})\)|(?:\d{1,3}|#|[a-z])\.)(?: +|$))+")
_FIELD = re.compile(r"(?::([^:`\s][^:`]*):(?: +|$))+")
_METADATA = re.compile(r"authors?|copyright|date|version|revision|contact|original|translator|orphan|\w*type\b", re.I)
_LABEL = re.compile(r"(notes?|warning|examples?|caution|e\.g\.):?$", re.I)
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+$")
_GRID_BORDER = re.compile(r"\+[-=]{2,}[-=+]*\+$")
_INLINE = re.compile(
    r"""(?=[`*:\\\[|_])(?:
      ``(?P<code>\S.{0,400}?)``(?!`)
    | (?::(?P<role>[\w:+.-]{1,40}):)?`(?P<text>[^`\s][^`]{0,400})`(?P<link>__?)?
    | (?<![\w*])(?P<stars>\*\*?)(?P<emphasis>[^\s*](?:[^*]{0,400}[^\s*])?)(?P=stars)(?![\w*])
    | \\(?P<escaped>.)
    | \[(?:\d+|\#[\w-]*|\*|[\w.-]{1,40})\]_
    | (?<![\w|])\|(?P<substitution>\w[\w .-]{0,40})\|_{0,2}(?!\w)
    | (?<=[^\W_])__?(?=[\s.,;:)]|$)
    )""",
    re.S | re.X,
)
_HAS_INLINE = re.compile(r"[`*\\|]|_(?!\w)")
_TARGET = re.compile(r"(?<=\s)<[^<>]*>$")
_PROSE_ROLES = {None, "term", "ref", "doc", "abbr", "guilabel", "menuselection", "sub", "sup", "title-reference"}


def read(text: str) -> Iterator[Paragraph]:
    return _Reader([line.rstrip() for line in text.split("\n")]).read()


class _Reader:
    """Goes down the lines once. A list's or a directive's marker is blanked out, which leaves an indented text."""

    def __init__(self, lines: list[str]) -> None:
        self.texts = [line.lstrip() for line in lines] + ["", ""]
        self.indents = [len(line) - len(text) for line, text in zip(lines, self.texts, strict=False)] + [0, 0]
        self.count = len(lines)
        self.found: list[Paragraph] = []
        self.glossary_end = self.glossary_indent = 0

    def read(self) -> Iterator[Paragraph]:
        at = 0
        while at < self.count:
            at = self._block(at) if self.texts[at] else at + 1
        return iter(self.found)

    def _block(self, at: int) -> int:
        """Read what starts on a line, and return the line to go on from."""
        text = self.texts[at]
        if text.startswith(("..", "__ ")) and text[2:3] in ("", " "):
            return self._explicit(at)
        if not text[0].isalnum():
            if _SIMPLE_BORDER.match(text):
                return self._simple_table(at) if self.texts[at + 1] else at + 1
            if _GRID_BORDER.match(text):
                return self._grid_table(at)
            if _ADORNMENT.match(text):
                return at + 1
            if text.startswith(">>>"):
                return self._next_blank(at)
            if field := _FIELD.match(text):
                if _METADATA.match(field[1]):
                    return self._end_of_indented(at + 1, self.indents[at])
                return self._blank_out(at, field.end(), hanging=True)
        if _ADORNMENT.match(self.texts[at + 1]) and self.indents[at + 1] <= self.indents[at]:
            self._emit(at, text, HEADING)
            return at + 2
        if marker := _MARKER.match(text):
            return self._blank_out(at, marker.end(), hanging=text[0] == "|")
        return self._paragraph(at)

    def _blank_out(self, at: int, length: int, hanging: bool = False) -> int:
        """Drop a line's marker. The rest is aligned with the lines that continue it."""
        continues = self.texts[at + 1] and self.indents[at + 1] > self.indents[at]
        self.texts[at] = self.texts[at][length:]
        self.indents[at] += length
        if continues and (hanging or self.indents[at + 1] < self.indents[at]):
            self.indents[at] = self.indents[at + 1]
        return at

    def _paragraph(self, at: int) -> int:
        texts, indents = self.texts, self.indents
        indent, end = indents[at], at + 1
        while texts[end] and indents[end] == indent:
            end += 1
        if at < self.glossary_end and indent == self.glossary_indent:
            for line in range(at, end):
                self._emit(line, texts[line].partition(" : ")[0], TERM)
            return end
        text = "\n".join(texts[at:end])
        if text.endswith("::"):
            self._emit(at, text[:-2].rstrip() if text[-3:-2].isspace() or text == "::" else text[:-1])
            return self._end_of_indented(end, indent)
        if end == at + 1 and texts[end] and indents[end] > indent:
            if len(text.split()) <= 6 and not _LABEL.match(text):
                self._emit(at, text.partition(" : ")[0], TERM)
                return end
            if not _MARKER.match(texts[end]):  # no term, but a sentence with a hanging indent
                indents[at] = indents[end]
                return at
        self._emit(at, text)
        return end

    def _explicit(self, at: int) -> int:
        text = self.texts[at]
        if footnote := _FOOTNOTE.match(text):
            return self._blank_out(at, footnote.end(), hanging=True)
        directive = _DIRECTIVE.match(text)
        if text == ".." and not self.texts[at + 1]:
            return at + 1
        if not directive or _NOT_PROSE.fullmatch(directive[1].lower()):
            return self._end_of_indented(at + 1, self.indents[at])
        name = directive[1].lower()
        if _ADMONITIONS.fullmatch(name) and not _FIELD.match(self.texts[at + 1]):
            return self._blank_out(at, directive.end(), hanging=True)
        body = at + 1
        while self.texts[body] and self.indents[body] > self.indents[at]:  # arguments and options
            body += 1
        if name == "glossary":
            self.glossary_end = self._end_of_indented(body, self.indents[at])
            lines = range(body, self.glossary_end)
            self.glossary_indent = next((self.indents[line] for line in lines if self.texts[line]), 0)
        return body

    def _end_of_indented(self, at: int, indent: int) -> int:
        while at < self.count and (self.indents[at] > indent or not self.texts[at]):
            at += 1
        return at

    def _next_blank(self, at: int) -> int:
        return self.texts.index("", at)

    def _simple_table(self, at: int) -> int:
        margin = self.indents[at]
        starts = [column.start() for column in re.finditer("=+", self.texts[at])]
        rows: list[tuple[int, list[list[str]]]] = []
        for line in range(at + 1, self.count + 1):
            text, indent = self.texts[line], self.indents[line] - margin
            if text and indent < 0:
                break
            if text and not text.strip("=- "):
                if text[0] == "=" and not self.texts[line + 1]:
                    break
                continue
            if not rows or (text and indent < starts[1]):
                rows.append((line, []))
            row = " " * indent + text
            cuts = [start for start in starts if not row[start - 1 : start].strip()]  # a cell may span columns
            rows[-1][1].append([row[left:right] for left, right in pairwise([*cuts, len(row)])])
        for first, lines in rows:
            self._cells(first, lines)
        return line

    def _grid_table(self, at: int) -> int:
        end = self._next_blank(at)
        borders = [line for line in range(at, end) if "+--" in self.texts[line] or "+==" in self.texts[line]]
        for above, below in pairwise(borders):
            self._cells(above + 1, [text.split("|")[1:-1] for text in self.texts[above + 1 : below]])
        return end

    def _cells(self, first: int, lines: list[list[str]]) -> None:
        """Each cell is put on the first line of its row, for lines cannot be gone over twice."""
        for cell in zip_longest(*lines, fillvalue=""):
            for _, text in _Reader([line.rstrip() for line in cell]).read():
                self.found.append((first, text.replace("\n", " ")))

    def _emit(self, at: int, text: str, kind: str = "") -> None:
        if _HAS_INLINE.search(text):
            text = _INLINE.sub(_inline, text)
        if is_prose(text) or (CODE in text and is_prose("".join(text.split(CODE)[::2]))) or (kind and text):
            self.found.append((at, kind + text))


def _inline(match: re.Match[str]) -> str:
    if code := match["code"]:
        return CODE + code + CODE
    if emphasis := match["emphasis"]:
        return EMPHASIS + emphasis.replace("``", CODE) + EMPHASIS
    if text := match["text"]:
        role = match["role"]
        shown = _TARGET.sub("", text).rstrip()
        lost_lines = "\n" * (text.count("\n") - shown.count("\n"))
        if role in ("dfn", "emphasis", "strong"):
            return EMPHASIS + text + EMPHASIS
        if role in ("ref", "doc") and shown == text and " " not in text:  # a label, which stands for a title
            return lost_lines
        return (shown if role in _PROSE_ROLES else CODE + shown.lstrip("~!") + CODE) + lost_lines
    return (match["escaped"] or match["substitution"] or "").strip(" ")
