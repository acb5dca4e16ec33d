"""The lines of a PDF's page, with their places and styles, as PDFium gives them."""

import ctypes
import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

from glossator.reading.citations import superscript
from glossator.text.clean import clean
from glossator.text.prose import CODE, EMPHASIS

# PDFium puts U+FFFE for a hyphen that ends a line, and leaves out the line break.
_PIECE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_WORD = re.compile(r"(?P<number>\d+(?:[,–-]\d+)*)|(?:(?<!\S)--?)?[^\W\d]+(?:[-'’./][^\W\d]+)*")
_STRESSED_FONT = re.compile(rb"bold|black|heavy|demi|ital|obli|slant|-medi\b|-it\b|-bd\b|(?:cm|sf)(?:bx|ti|sl)", re.I)
_CODE_FONT = re.compile(rb"mono(?!type)|courier|consol|menlo|nimbusmon|(?:cm|sf)(?:sl|i)?tt|typewriter", re.I)
_LETTER_WIDTH = 0.5
"""Of an average letter, in units of the type's size."""


class Line(NamedTuple):
    """Lengths are in points, along and across the direction of writing."""

    text: str
    marked: str
    """The text with its styles."""
    left: float
    right: float
    baseline: float
    size: float

    def room_for_first_word(self) -> float:
        return (len(self.text.partition(" ")[0]) + 1) * (self.right - self.left) / len(self.text)


def lines_of(raw: Any, text_page: Any) -> list[Line]:
    """`raw` is PDFium's C interface."""
    characters = _Characters(raw, text_page)
    lines: list[Line] = []
    for piece in _PIECE.finditer(characters.text):
        line = characters.line(piece.start(), piece.start() + len(piece[0].rstrip()))
        if not line.text:
            continue
        last = lines[-1] if lines else None
        # PDFium may start a new line where the baseline only shifts, as around a footnote's mark.
        if last and abs(line.baseline - last.baseline) < 0.6 * max(last.size, line.size) and line.left > last.left:
            lines[-1] = _joined(last, line)
        else:
            lines.append(line)
    return lines


def _joined(first: Line, second: Line) -> Line:
    is_raised = second.baseline - first.baseline > 0.2 * first.size and second.size < first.size
    space = "" if is_raised or second.left - first.right < 0.15 * first.size else " "
    marked = superscript(second.text) if is_raised else second.marked
    longer = first if len(first.text) >= len(second.text) else second
    text = first.text + space + second.text
    return longer._replace(text=text, marked=first.marked + space + marked, left=first.left, right=second.right)


class _Characters:
    """Each question costs a call into the library, so styles are asked for once a word."""

    def __init__(self, raw: Any, text_page: Any) -> None:
        self.text: str = text_page.get_text_range()
        self._raw, self._page = raw, text_page.raw
        self._is_aligned = len(self.text) == text_page.count_chars()
        self._x, self._y, self._matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def line(self, start: int, end: int) -> Line:
        words = list(_WORD.finditer(self.text, start, end))
        typical = max(words, key=lambda word: len(word[0])).start() if words else start
        self._raw.FPDFText_GetMatrix(self._page, self._index(typical), self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(self._raw.FPDFText_GetFontSize(self._page, self._index(typical))) * scale or 1.0
        angle = math.atan2(self._matrix.b, self._matrix.a)
        baseline = self._origin(typical, angle)[1]
        parts: list[str] = []
        at = start
        for word in words:
            if word["number"] and self._origin(word.start(), angle)[1] - baseline > 0.2 * size:
                shown = superscript(word[0])
            else:
                style = self._style(word.start())
                shown = style + _clean(word[0]) + style
            parts += _clean(self.text[at : word.start()]), shown
            at = word.end()
        marked = "".join([*parts, _clean(self.text[at:end])]).strip()
        for style in (CODE, EMPHASIS):
            if style in marked:
                marked = re.sub(f"{style}([-./]? ?){style}", r"\1", marked)
        left, right = self._origin(start, angle)[0], self._origin(end - 1, angle)[0] + _LETTER_WIDTH * size
        return Line(_clean(self.text[start:end]).strip(), marked, left, right, baseline, size)

    def _index(self, place: int) -> int:
        return place if self._is_aligned else self._raw.FPDFText_GetCharIndexFromTextIndex(self._page, place)

    def _origin(self, place: int, angle: float) -> tuple[float, float]:
        self._raw.FPDFText_GetCharOrigin(self._page, self._index(place), self._x, self._y)
        x, y, cosine, sine = self._x.value, self._y.value, math.cos(angle), math.sin(angle)
        return x * cosine + y * sine, y * cosine - x * sine

    def _style(self, place: int) -> str:
        length = self._raw.FPDFText_GetFontInfo(self._page, self._index(place), self._font, len(self._font), None)
        return _font_style(self._font.value) if 0 < length <= len(self._font) else ""


def _clean(text: str) -> str:
    return text if text.isascii() and text.isprintable() else clean(text.replace("\ufffe", "-").replace("\xad", "-"))


@lru_cache(maxsize=256)
def _font_style(name: bytes) -> str:
    return CODE if _CODE_FONT.search(name) else EMPHASIS if _STRESSED_FONT.search(name) else ""
