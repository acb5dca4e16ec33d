"""AsciiDoc, as Asciidoctor reads it. Included files are documents of their own."""

import csv
import re
from collections.abc import Iterator

from glossator.reading import tables
from glossator.reading.asciidoc_inline import Inline
from glossator.reading.paragraphs import Paragraph, merged, numeral, split_items, unmark_last_terms
from glossator.reading.titles import with_title
from glossator.text.prose import HEADING, TERM

_CONDITION = re.compile(r"(ifdef|ifndef|ifeval|endif)::([^\[]*)\[(.*)\]$")
_ATTRIBUTE_ENTRY = re.compile(r":(!?)(\w[\w-]*)(!?):(?: +(.*))?$")
_DELIMITER = re.compile(r"([-.+/=*_])\1{3,}$|--$|```|[|,!]={3,}$")
_BLOCK_ATTRIBUTES = re.compile(r"\[(?:[\w.#%\"',{\[].*)?\]$")
_UNSHOWN_STYLE = re.compile(
    r"\[(?:comment|source|listing|literal|pass|stem|latexmath|asciimath|plantuml|mermaid|graphviz|ditaa|synopsis)\b"
    r"|\[[^\]]*(?:\.|role=\"?)(?:hidden|comment|todo)\b"
)
_NO_TEXT = re.compile(r"[a-z]\w*::\S*\[.*\]$|\+$|'{3,}$|<{3,}$|(?:[-*] ?){3}$")
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +(\S.*)")
_UNDERLINE = re.compile(r"([-=~^+])\1+$")
_TITLE = re.compile(r"\.([^\s.].*)")
_ITEM = re.compile(r"(?:\*+|-|\.+|\d+\.|(?P<letter>[a-z])\.|(?P<roman>[ivx]+)\)|<(?:\d+|\.)>) +(?:\[[ x*]\] +)?")
_TERM = re.compile(r"(\S.{0,200}?)(?<!:)(?::{2,4}|;;)(?: +|$)")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|> ")
_CELL = re.compile(r"(?:(?<!\S)(?:(\d{1,2})?(?:\.\d+)?[+*])?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|")
_COLUMNS = re.compile(r"""cols=(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_LIST_STYLES = {"[loweralpha]": "lowerLetter", "[upperalpha]": "upperLetter", "[lowerroman]": "lowerRoman"}


def read(text: str) -> Iterator[Paragraph]:
    inline = Inline()
    lines, description = _preprocess([line.rstrip() for line in text.split("\n")], inline)
    return iter(with_title(_AsciiDocReader(lines, inline).read(), None, description))


def _preprocess(lines: list[str], inline: Inline) -> tuple[list[tuple[int, str]], Paragraph | None]:
    """Number the lines, and apply comments, attribute entries and conditions. Also gives the description."""
    kept: list[tuple[int, str]] = []
    description = None
    unmet = 0  # conditions open since the outermost one that failed
    comment_end = ""
    numbered = enumerate(lines)
    for number, line in numbered:
        if comment_end:
            comment_end = "" if line == comment_end else comment_end
        elif condition := _CONDITION.match(line):
            kind, names, inside = condition.groups()
            if kind == "endif":
                unmet = max(0, unmet - 1)
            elif kind == "ifeval" or not inside:
                unmet += bool(unmet) or not _holds(kind, names, inside, inline)
            elif not unmet and _holds(kind, names, inside, inline) and not _ATTRIBUTE_ENTRY.match(inside):
                kept.append((number, inside))
        elif unmet:
            continue
        elif line.startswith("//"):
            comment_end = line if len(line) > 3 and not line.strip("/") else ""
        elif entry := _ATTRIBUTE_ENTRY.match(line):
            parts = [entry[4] or ""]
            while parts[-1].endswith(" \\"):
                parts[-1:] = parts[-1][:-1], next(numbered, (0, ""))[1].lstrip()
            inline.define(entry[2], "".join(parts))
            if entry[1] or entry[3]:
                del inline.attributes[entry[2]]
            elif entry[2] == "description":
                description = number, inline.prose("".join(parts))
        else:
            kept.append((number, line))
    return kept, description


def _holds(kind: str, names: str, expression: str, inline: Inline) -> bool:
    if kind == "ifeval":  # only a test for equality is worked out
        left, operator, right = inline.prose(expression).replace("!=", "==").partition("==")
        return not operator or (left.strip(" \"'") == right.strip(" \"'")) != ("!=" in expression)
    are_set = [name in inline.attributes for name in re.split("[,+]", names)]
    return (all(are_set) if "+" in names else any(are_set)) == (kind == "ifdef")


class _AsciiDocReader:
    def __init__(self, lines: list[tuple[int, str]], inline: Inline) -> None:
        self._numbers = [number for number, _ in lines]
        self._lines = [line for _, line in lines] + [""]
        self._inline = inline
        self._found: list[Paragraph] = []
        self._footnotes: list[Paragraph] = []
        self._attributes = ""
        """Those of the block to come."""
        self._items = 0
        self._number_format = ""

    def read(self) -> list[Paragraph]:
        at = 0
        while at < len(self._numbers):
            at = self._block(at) if self._lines[at] else at + 1
        unmark_last_terms(self._found)
        return merged(self._found, self._footnotes)

    def _block(self, at: int) -> int:
        """Read what starts on a line, and return the line to go on from."""
        line = self._lines[at]
        if _BLOCK_ATTRIBUTES.match(line):
            self._attributes += line
            return at + 1
        if title := _TITLE.match(line):
            if not _UNSHOWN_STYLE.search(self._attributes):
                self._emit(at, title[1])
            return at + 1
        attributes, self._attributes = self._attributes, ""
        is_shown = not _UNSHOWN_STYLE.search(attributes)
        if _DELIMITER.match(line):
            return self._delimited(at, attributes, is_shown)
        if _NO_TEXT.match(line):
            return at + 1
        if heading := _HEADING.match(line):
            self._emit(at, heading[1].rstrip("= "), HEADING)
            is_header = line.startswith("= ") and len(self._found) == 1  # an author and a revision may follow
            return self._lines.index("", at) if is_header and not self._starts_block(at + 1) else at + 1
        if (
            _UNDERLINE.match(self._lines[at + 1])
            and line[0].isalnum()
            and abs(len(line) - len(self._lines[at + 1])) < 2
        ):
            self._emit(at, line, HEADING)
            return at + 2
        return self._paragraph(at, attributes) if is_shown else self._lines.index("", at)

    def _starts_block(self, at: int) -> bool:
        line = self._lines[at]
        return not line or any(kind.match(line) for kind in (_DELIMITER, _BLOCK_ATTRIBUTES, _NO_TEXT, _HEADING))

    def _paragraph(self, at: int, attributes: str) -> int:
        text = self._lines[at].lstrip()
        is_indented = text != self._lines[at]
        follows_term = bool(self._found) and self._found[-1][1].startswith(TERM)
        in_list = True
        if item := _ITEM.match(text):
            text = self._enumerator(item, attributes) + text[item.end() :]
        elif term := _TERM.match(text):
            self._emit(at, term[1], TERM)
            if not (text := text[term.end() :]):
                return at + 1
        elif is_indented and not follows_term:  # a literal paragraph
            return self._lines.index("", at)
        else:
            in_list = follows_term or self._lines[at - 1] == "+"
            self._number_format = self._number_format if in_list else ""
            text = text[label.end() :] if (label := _LABEL.match(text)) else text
        lines, end = [text], at + 1
        while not self._starts_block(end):
            line = self._lines[end].lstrip()
            if (in_list or lines[-1].endswith(":")) and (_ITEM.match(line) or _TERM.match(line)):
                break
            lines.append(line)
            end += 1
        self._emit(at, "\n".join(lines))
        return end

    def _enumerator(self, item: re.Match[str], attributes: str) -> str:
        if label := item["letter"] or item["roman"]:
            return f"({label}) "
        if attributes or not item[0].startswith("."):
            self._items, self._number_format = 0, _LIST_STYLES.get(attributes, "")
        self._items += 1
        return f"({numeral(self._items, self._number_format)}) " if self._number_format else ""

    def _delimited(self, at: int, attributes: str, is_shown: bool) -> int:
        line = self._lines[at]
        if is_shown and (line == "--" or line[0] in "=*_"):  # it holds blocks like any others
            return at + 1
        closer = "```" if line[0] == "`" else line
        end = next((place for place in range(at + 1, len(self._lines)) if self._lines[place] == closer), None)
        end = len(self._numbers) if end is None else end
        if is_shown and line[0] in "|,":
            is_csv = line[0] == "," or "format=csv" in attributes
            rows = self._csv_rows(at + 1, end) if is_csv else self._rows(at + 1, end, attributes)
            has_header = "header" in attributes or (end > at + 2 and self._lines[at + 1] and not self._lines[at + 2])
            self._found += tables.read(rows, int(bool(has_header) and "noheader" not in attributes))
        else:
            unmark_last_terms(self._found)
        return end + 1

    def _rows(self, start: int, end: int, attributes: str) -> list[tables.Row]:
        """Cells may stand on any lines: only the number of columns tells where a row ends."""
        cells: list[list[tuple[int, str]]] = []
        width = _declared_width(attributes)
        for at in range(start, end):
            before, *parts = _CELL.split(self._lines[at])
            if cells and (before or not parts):
                cells[-1].append((self._numbers[at], before.rstrip()))
            for span, text in zip(parts[::2], parts[1::2], strict=True):
                cells += [[] for _ in range(int(span or 1) - 1)]
                cells.append([(self._numbers[at], text.strip())])
            width = width or len(cells)
        read_cells = [_AsciiDocReader(cell, self._inline).read() for cell in cells]
        return [read_cells[first : first + width] for first in range(0, len(cells), width or 1)]

    def _csv_rows(self, start: int, end: int) -> list[tables.Row]:
        records = csv.reader(self._lines[start:end], skipinitialspace=True)
        return [
            [
                _AsciiDocReader([(self._numbers[start + records.line_num - 1], cell)], self._inline).read()
                for cell in record
            ]
            for record in records
            if record
        ]

    def _emit(self, at: int, text: str, kind: str = "") -> None:
        number, text = self._numbers[at], self._inline.prose(text).strip()
        if kind == HEADING:
            unmark_last_terms(self._found)
        if text:
            self._found += split_items(number, kind + text)
        self._footnotes += [(number, note) for note in self._inline.footnotes if note]
        self._inline.footnotes.clear()


def _declared_width(attributes: str) -> int:
    """The number of columns in cols="1,3", cols="2*" or cols=2."""
    match = _COLUMNS.search(attributes)
    columns = "".join(filter(None, match.groups())) if match else ""
    if columns.isdecimal() or not columns:
        return int(columns[:3] or 0)
    return sum(
        int(repeat[1]) if (repeat := re.match(r" *(\d{1,3})\*", one)) else 1 for one in re.split("[,;]", columns)
    )
