"""What every reader shares: telling prose from drawings, and laying paragraphs out on their source's lines."""

import re
from collections.abc import Iterable, Iterator

from glossator.reading.hyphens import rejoin
from glossator.text.clean import respell
from glossator.text.prose import CODE, EMPHASIS, PARAGRAPH

PIECE = 8 << 20

Paragraph = tuple[int, str]
"""The line it starts on, counted from 0, and its text with any marks."""

_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalpha())
_NOT_SYMBOLS = bytes(byte for byte in range(256) if chr(byte) not in "|+=_<>{}[]\\/*#$^~;@&")
_BLANK = " \n\xa0" + CODE + EMPHASIS
_INDENT = re.compile(r"\n +")
_URL = re.compile(r"(?:https?|ftp|git)://[^\s<>\x01-\x04\x1e]*[^\s<>\x01-\x04\x1e.,;:!?)'\"]")


def is_prose(text: str) -> bool:
    """Whether text is mostly words, unlike code, a drawing or a table of numbers."""
    data = text.encode()
    letters = len(data.translate(None, _NOT_LETTERS))
    ink = len(data) - data.count(b" ") - data.count(b"\n")
    return 2 * letters > ink and 8 * (len(data.translate(None, _NOT_SYMBOLS)) - 2) < letters


def without_urls(text: str) -> str:
    return _URL.sub("", text).replace("<>", "") if "://" in text else text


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
    return bounded(rejoin(respell(without_urls("".join(parts))).encode()))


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


class Writer:
    """Gathers paragraphs from a parser's events. Marks of one style never nest."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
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
                self.paragraphs.append((line, self._kind + _INDENT.sub("\n", text.rstrip())))
            self._line += raw.count("\n")
            self._parts[:] = styles
        self._kind = ""
