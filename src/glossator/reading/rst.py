"""reStructuredText with Sphinx's additions, read by its indentation. A full parser would take most of a build."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from glossator.reading import sphinx, tables
from glossator.reading.citations import superscript
from glossator.reading.paragraphs import ELSEWHERE, ENUMERATOR, Paragraph, is_prose, split_items, unmark_last_terms
from glossator.text.clean import clean
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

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
    r"""(?=[`*:\\\[|_]|[ ]\[)(?:
      ``(?P<code>\S.{0,400}?)``(?!`)
    | (?::(?P<role>[\w:+.-]{1,40}):)?`(?P<text>[^`\s][^`]{0,400})`(?P<link>__?)?
    | (?<![\w*])(?P<stars>\*\*?)(?P<emphasis>[^\s*](?:[^*]{0,400}[^\s*])?)(?P=stars)(?![\w*])
    | \\(?P<escaped>.)
    | [ ]?\[(?:\d+|\#[\w-]*|\*|[\w.-]{1,40})\]_
    | (?<![\w|])\|(?P<substitution>\w[\w .-]{0,40}|-{2,3})\|_{0,2}(?!\w)
    | (?<=[^\W_])__?(?=[\s.,;:)]|$)
    )""",
    re.S | re.X,
)
_HAS_INLINE = re.compile(r"[`*\\|]|_(?!\w)")
_SUBSTITUTION = re.compile(r"^ *\.\. +\|([^|\n]+)\| +(replace|image|unicode|raw|date)::(.*)", re.M)
_LABELLED_TITLE = re.compile(r"^\.\. _([^:\n]+): *\n\n*(?:\W{3,}\n)? *(\w.*)\n([!-/:-@\[-`{-~])\3\3", re.M)
_CODE_POINT = re.compile(r"(?:U\+|0x|\\[ux])0*([0-9A-Fa-f]{1,5})\b")
_CALL_FIELD = re.compile(r"(?:param|parameter|arg|argument|key|keyword|[ic]?var|returns?|raises?|yields?)\b")
_TABLE_ITEM = re.compile(r"[-*+](?: +|$)")
_DEEPEST_TABLE = 8


def read(text: str) -> Iterator[Paragraph]:
    names = {f"|{name}|": _substituted(kind, value) for name, kind, value in _SUBSTITUTION.findall(text)}
    names |= {label.lower(): title for label, title, _ in _LABELLED_TITLE.findall(text)}
    return iter(_RstReader(text.split("\n"), names).read())


def _substituted(kind: str, value: str) -> str:
    if kind == "unicode":
        return clean("".join(chr(int(code, 16)) for code in _CODE_POINT.findall(value))).replace("\n", " ")
    return value.strip() if kind == "replace" else ""


class _RstReader:
    """Goes down the lines once. A list's or a directive's marker is blanked out, which leaves an indented text."""

    def __init__(self, lines: list[str], names: dict[str, str], depth: int = 0) -> None:
        """`names` has the words that the page's substitutions and labels stand for."""
        lines = [line.rstrip() for line in lines]
        self.names, self.depth = names, depth
        self.texts = [line.lstrip() for line in lines] + ["", ""]
        self.indents = [len(line) - len(text) for line, text in zip(lines, self.texts, strict=False)] + [0, 0]
        self.count = len(lines)
        self.found: list[Paragraph] = []
        self.glossary_end = self.glossary_indent = 0
        self.term_indent = -1
        """That of the last term, while its definition is still to come."""
        self.enumerator = ""

    def read(self) -> list[Paragraph]:
        at = 0
        while at < self.count:
            if self.texts[at] and self.indents[at] <= self.term_indent:
                unmark_last_terms(self.found)
                self.term_indent = -1
            at = self._block(at) if self.texts[at] else at + 1
        unmark_last_terms(self.found)
        return self.found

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
                return self._field(at, field)
        if _ADORNMENT.match(self.texts[at + 1]) and self.indents[at + 1] <= self.indents[at]:
            self._emit(at, text, HEADING)
            return at + 2
        if marker := _MARKER.match(text):
            self.enumerator = marker[0].rstrip() + " " if ENUMERATOR.match(text) else ""
            return self._blank_out(at, marker.end(), hanging=text[0] == "|")
        return self._paragraph(at)

    def _field(self, at: int, field: re.Match[str]) -> int:
        """A field that is described in words is a term."""
        body = self.texts[at][field.end() :]
        if not body and self.indents[at + 1] > self.indents[at]:
            body = self.texts[at + 1]
        is_described = len(body.partition("`")[0].split()) > 3 and (body.endswith(".") or len(body) > 50)
        if is_described and not _CALL_FIELD.match(field[1]):
            self._emit(at, field[1], TERM)
        return self._blank_out(at, field.end(), hanging=True)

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
        if texts[end] and indents[end] > indent:
            terms = [line.partition(" : ")[0] for line in texts[at:end]]
            leads_in = text.endswith(":") and text.count(" ") > 1 and _MARKER.match(texts[end])
            if not self.enumerator and not leads_in and all(map(_is_term, terms)):
                for line, term in enumerate(terms, at):
                    self._emit(line, term, TERM)
                return end
            starts_block = _MARKER.match(texts[end]) or texts[end].startswith("..")
            if end == at + 1 and not starts_block:  # no term, but a sentence with a hanging indent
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
        name, argument = (directive[1].lower(), text[directive.end() :]) if directive else ("", "")
        if not directive or sphinx.is_unshown(name, argument, self.texts[at + 1]):
            return self._end_of_indented(at + 1, self.indents[at])
        if sphinx.VERSIONS.fullmatch(name):
            versions = re.match(r"\S* *(?:\d\S* *)?" if name == "deprecated-removed" else r"\S* *", argument)
            return self._blank_out(at, directive.end() + len(versions[0] if versions else ""), hanging=True)
        if sphinx.TITLED.fullmatch(name):
            self._emit(at, argument, HEADING if name in ("rubric", "topic", "sidebar") else "")
        elif sphinx.ADMONITIONS.fullmatch(name) and not _FIELD.match(self.texts[at + 1]):
            return self._blank_out(at, directive.end(), hanging=True)
        elif sphinx.ADMONITIONS.fullmatch(name):
            self._emit(at, argument)
        elif sphinx.OBJECTS.fullmatch(name) and (described := sphinx.object_name(argument)):
            self._emit(at, f"``{described}``", TERM)
        body = at + 1
        while self.texts[body] and self.indents[body] > self.indents[at]:  # arguments and options
            if not argument and not _FIELD.match(self.texts[at + 1]):
                break  # with neither, the body may start at once
            body += 1
        if name in ("list-table", "csv-table") and self.depth < _DEEPEST_TABLE:
            end = self._end_of_indented(body, self.indents[at])
            rows = self._listed_rows(body, end) if name == "list-table" else self._csv_rows(body, end)
            header = re.search(r":header-rows: *(\d)", " ".join(self.texts[at:body]))
            self.found += tables.read(rows, int(header[1]) if header else 0)
            return end
        if name == "glossary" and at >= self.glossary_end:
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
        header_rows = 0
        for line in range(at + 1, self.count + 1):
            text, indent = self.texts[line], self.indents[line] - margin
            if text and indent < 0:
                break
            if text and not text.strip("=- "):
                if text[0] == "=" and not self.texts[line + 1]:
                    break
                header_rows = len(rows) if text[0] == "=" else header_rows
                continue
            if not rows or (text and indent < starts[1]):
                rows.append((line, []))
            row = " " * indent + text
            cuts = [start for start in starts if not row[start - 1 : start].strip()]  # a cell may span columns
            rows[-1][1].append([row[left:right] for left, right in pairwise([*cuts, len(row)])])
        self.found += tables.read([self._row(first, lines) for first, lines in rows], header_rows)
        return line

    def _grid_table(self, at: int) -> int:
        end = self._next_blank(at)
        borders = [line for line in range(at, end) if "+--" in self.texts[line] or "+==" in self.texts[line]]
        rows = [
            self._row(above + 1, [text.split("|")[1:-1] for text in self.texts[above + 1 : below]])
            for above, below in pairwise(borders)
        ]
        header_rows = next((number for number, line in enumerate(borders) if "+==" in self.texts[line]), 0)
        self.found += tables.read(rows, header_rows)
        return end

    def _row(self, first: int, lines: list[list[str]]) -> tables.Row:
        """Each cell is put on the first line of its row, for lines cannot be gone over twice."""
        cells = [self._cell(first, list(cell)) for cell in zip_longest(*lines, fillvalue="")]
        return [[(first, text.replace("\n", " ")) for _, text in cell] for cell in cells]

    def _cell(self, first: int, lines: list[str]) -> tables.Cell:
        return [(first + line, text) for line, text in _RstReader(lines, self.names, self.depth + 1).read()]

    def _listed_rows(self, start: int, end: int) -> list[tables.Row]:
        """A list of rows, each a list of cells."""
        rows: list[list[tuple[int, list[str]]]] = []
        row_indent = cell_indent = -1
        for line in range(start, end):
            text, indent = self.texts[line], self.indents[line]
            if (item := _TABLE_ITEM.match(text)) and (not rows or indent == row_indent):
                rows.append([])
                row_indent, text, indent = indent, text[item.end() :], indent + item.end()
            if rows and (item := _TABLE_ITEM.match(text)) and (not rows[-1] or indent == cell_indent):
                rows[-1].append((line, []))
                cell_indent, text, indent = indent, text[item.end() :], indent + item.end()
            if rows and rows[-1]:
                rows[-1][-1][1].append(" " * indent + text)
        return [[self._cell(first, lines) for first, lines in row] for row in rows]

    def _csv_rows(self, start: int, end: int) -> list[tables.Row]:
        records = csv.reader([text + "\n" for text in self.texts[start:end]], skipinitialspace=True)
        rows, first = [], start
        for record in records:
            rows += [self._row(first, [[cell.replace("\n", " ") for cell in record]])] if record else []
            first = start + records.line_num
        return rows

    def _emit(self, at: int, text: str, kind: str = "") -> None:
        if _HAS_INLINE.search(text):
            shown = sphinx.without_pointers(_INLINE.sub(self._inline, text))
            text = shown if " ()" in text else shown.replace(" ()", "")  # they held an icon
        is_name = text.strip() and (kind or (self.depth and text.count(CODE) == 2))
        if is_name or is_prose(text) or (CODE in text and is_prose("".join(text.split(CODE)[::2]))):
            self.found += split_items(at, (kind or self.enumerator) + text)
            self.term_indent = self.indents[at] if kind == TERM else -1
        self.enumerator = ""

    def _inline(self, match: re.Match[str]) -> str:
        if code := match["code"]:
            return CODE + code + CODE
        if emphasis := match["emphasis"]:
            return EMPHASIS + emphasis.replace("``", CODE) + EMPHASIS
        if text := match["text"]:
            role = match["role"]
            style, shown = sphinx.role(role, text)
            if role == "ref" and shown == ELSEWHERE:
                shown = self._named(text.lower(), shown)
            elif role == "sup":
                shown = superscript(shown)
            return style + shown + style + "\n" * (text.count("\n") - shown.count("\n"))
        if name := match["substitution"]:
            return self._named(f"|{name}|", name)
        return (match["escaped"] or "").strip(" ")

    def _named(self, name: str, default: str) -> str:
        """The words that a label or a substitution stands for. Any name within them stands for itself."""
        text = self.names.get(name, default)[:200]
        return _INLINE.sub(_RstReader([], {})._inline, text) if self.names and _HAS_INLINE.search(text) else text


def _is_term(line: str) -> bool:
    words = len(re.sub("`[^`]+`", "", line).split())
    is_sentence = words > 2 and line.endswith((".", ",")) and not line.endswith("...")
    return words <= 6 and not is_sentence and not _LABEL.match(line)
