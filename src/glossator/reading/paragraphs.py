"""What every reader shares: telling prose from drawings, and laying paragraphs out on their source's lines."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from operator import itemgetter

from glossator.reading.citations import without_citations
from glossator.reading.hyphens import rejoin
from glossator.text.clean import respell
from glossator.text.prose import CODE, EMPHASIS, HEADING, PARAGRAPH, TERM

PIECE = 8 << 20

Paragraph = tuple[int, str]
"""The line it starts on, counted from 0, and its text with any marks."""

ELSEWHERE = "…"
"""Stands for the title that a cross-reference takes from elsewhere."""
ENUMERATOR = re.compile(r"\x04?\((?:\d{1,3}[A-Za-z]?|([A-Za-z])\1?|[ivxl]{2,6}|[IVXL]{2,6})\)(?=[ (\x04])")

_BEFORE_ITEM = re.compile(r"""(?:[.;:—–]["')]?|--| -|(?<!\)),|(?:;|(?<!\)),) (?:or|and|but)|\b(?:means|includes))$""")
_STRESSED_LINE = re.compile(r"\x04[^\x04\n]{1,60}\x04:?(?= *[\n\v]\s*[A-Z])")
_LINE_IN_BRACKETS = re.compile(r"\n(?=\x04?\()")
_NO_MARKS = str.maketrans("", "", HEADING + TERM + CODE + EMPHASIS)
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalpha())
_NOT_SYMBOLS = bytes(byte for byte in range(256) if chr(byte) not in "|+=_<>{}[]\\/*#$^~;@&")
_BLANK = " \n\v\xa0" + CODE + EMPHASIS
_STRANDED_MARKS = re.compile(r"\n(?<=\S\n)(\n*+)([.,;:)]++)(?=\s)")
"""Punctuation that a dropped link target or note has left at the start of a line."""
_GAP = re.compile(r" \(<?\x00>?\)|<\x00>|\x00")
_INDENT = re.compile(r"\n +")
_URL = re.compile(r"(?:https?|ftp|git)://[^\s<>\x01-\x04\x1e]*[^\s<>\x01-\x04\x1e.,;:!?)'\"]")


def is_prose(text: str) -> bool:
    """Whether text is mostly words, unlike code, a drawing or a table of numbers."""
    data = text.encode()
    letters = len(data.translate(None, _NOT_LETTERS))
    ink = len(data) - data.count(b" ") - data.count(b"\n")
    return 2 * letters > ink and 8 * (len(data.translate(None, _NOT_SYMBOLS)) - 2) < letters


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS)


def starts_item(before: str, line: str) -> bool:
    """Whether a line starts a sub-item such as "(a)", rather than going on with a reference to one."""
    return bool(ENUMERATOR.match(line) and _BEFORE_ITEM.search(unmarked(before[-40:]).rstrip()))


def split_items(line: int, text: str) -> list[Paragraph]:
    """Make a paragraph of each sub-item that starts a line."""
    if "(" not in text:
        return [(line, text)]
    found, start = [], 0
    for match in _LINE_IN_BRACKETS.finditer(text):
        if starts_item(text[max(start, match.start() - 40) : match.start()], text[match.end() : match.end() + 12]):
            found.append((line, text[start : match.start()]))
            line += text.count("\n", start, match.end())
            start = match.end()
    return [*found, (line, text[start:])]


def numeral(number: int, number_format: str) -> str:
    """An item's number in a format as Word names it, such as "lowerLetter" or "upperRoman"."""
    if number_format.endswith("Letter") and 0 < number <= 52:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif number_format.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
    else:
        text = str(number)
    return text.upper() if number_format.startswith("upper") else text


def unmark_last_terms(paragraphs: list[Paragraph], start: int = 0) -> None:
    """Terms whose definition held no prose must not take whatever follows for it."""
    for place in range(len(paragraphs) - 1, start - 1, -1):
        line, text = paragraphs[place]
        if not text.startswith(TERM):
            break
        paragraphs[place] = line, text[1:]


def merged(paragraphs: list[Paragraph], asides: list[Paragraph]) -> list[Paragraph]:
    """Put asides in by their lines, but never between a term or a heading and its text."""
    if not asides:
        return paragraphs
    waiting = deque(sorted(asides, key=itemgetter(0)))
    found: list[Paragraph] = []
    for paragraph in paragraphs:
        if not found or not found[-1][1].startswith((TERM, HEADING)):
            while waiting and waiting[0][0] < paragraph[0]:
                found.append(waiting.popleft())
        found.append(paragraph)
    return [*found, *waiting]


def without_urls(text: str) -> str:
    if "://" not in text:
        return text
    return _GAP.sub("", _URL.sub("\0", text))


def lay_out(paragraphs: Iterable[Paragraph]) -> Iterator[bytes]:
    """Make pieces of prose, with line feeds added so that each paragraph starts on its line."""
    parts: list[str] = []
    line = size = 0
    for start, text in paragraphs:
        if start > line:
            parts.append("\n" * (start - line))
            line = start
        line += text.count("\n")
        parts += text, PARAGRAPH
        size += len(text)
        if size > PIECE // 4:
            yield from _finish(parts)
            parts, size = [], 0
    if parts:
        yield from _finish(parts)


def _finish(parts: list[str]) -> Iterator[bytes]:
    text = _STRANDED_MARKS.sub(r"\2\n\1", without_urls("".join(parts)))
    return bounded(without_citations(rejoin(respell(text).encode())))


def bounded(data: bytes) -> Iterator[bytes]:
    """Split prose that is too long for one piece."""
    start = 0
    while len(data) - start > PIECE:
        end = cut(data, start, start + PIECE)
        yield data[start:end] + PARAGRAPH.encode()
        start = end
    yield data[start:]


def cut(data: bytes, start: int, end: int) -> int:
    """The best place to end a piece: after a paragraph, a line, a sentence, a word or at least a character."""
    for boundary in (PARAGRAPH.encode(), b"\n\n", b"\n\r\n", b"\r\r", b".\n", b".\r\n", b"\n", b"\r", b". ", b" "):
        place = data.rfind(boundary, max(start, end - (1 << 16)), end)
        if place >= 0:
            return place + len(boundary)
    return next((place for place in range(end - 1, end - 5, -1) if data[place] & 0xC0 != 0x80), end)


class ParagraphWriter:
    """Gathers paragraphs from a parser's events. Marks of one style never nest."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.label = ""
        """An enumerator that waits for the next paragraph."""
        self._parts: list[str] = []
        self._line = 0
        self._kind = ""
        self._depths = {CODE: 0, EMPHASIS: 0}
        self.add = self._parts.append

    def start(self, line: int, kind: str = "") -> None:
        """Begin a paragraph. The first one inside a heading or a term is that heading or term."""
        inherited = self._kind if not "".join(self._parts).strip() else ""
        self.end()
        self._line, self._kind = max(line, self._line), kind or inherited

    def open(self, style: str) -> None:
        self._depths[style] += 1
        if self._depths[style] == 1:
            self.add(style)

    def close(self, style: str) -> None:
        self._depths[style] -= 1
        if self._depths[style] == 0:
            self.add(style)

    def break_line(self) -> None:
        """A line break that is none in the source."""
        self.add("\v")

    def skip(self, lines: int) -> None:
        """Pass over something that is not prose."""
        self.add("\n" * lines)

    def end(self) -> None:
        if self._parts:
            styles = "".join([style for style, depth in self._depths.items() if depth])
            raw = "".join(self._parts) + styles
            text = raw.lstrip()
            if text.strip(_BLANK):
                line = self._line + raw.count("\n", 0, len(raw) - len(text))
                self._keep(line, self._kind + self.label + _INDENT.sub("\n", text.rstrip()))
                self.label = ""
            self._line += raw.count("\n")
            self._parts[:] = styles
        self._kind = ""

    def _keep(self, line: int, text: str) -> None:
        if stressed := _STRESSED_LINE.match(text):  # as a hand-made glossary has its terms
            self.paragraphs.append((line, stressed[0]))
            rest = text[stressed.end() :].lstrip()
            line, text = line + text.count("\n") - rest.count("\n"), rest
        self.paragraphs += split_items(line, text.replace("\v", " "))
