"""PDF. A page's number serves as the line number."""

import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from glossator.base.errors import InputError, require
from glossator.reading.hyphens import rejoin
from glossator.reading.paragraphs import ENUMERATOR, Paragraph, is_prose, merged, starts_item
from glossator.reading.pdf_lines import Line, lines_of
from glossator.text.prose import CODE, EMPHASIS, HEADING, PARAGRAPH, TERM

_PAGE_END = "\f"
PDFIUM = threading.Lock()  # the library is not thread-safe
_EDGE = 2
"""Lines at the top and at the foot of a page that may be running heads."""
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4} *[\divx]+$")
_BULLET = re.compile(r"[•◦▪■●*-] |[\uf0a7\uf0b7] ?")
_NUMBERED = re.compile(r"(?:\d{1,3}(?:\.\d+)*\.|\d{1,3}(?:\.\d+)+|\w{1,2}\)) ")
_SENTENCE_END = re.compile(r"""[.:;?!]["')]?\d{0,3}$""")
_NEIGHBOURS = 5
"""The lines on each side from which a column's margin is told."""


class _Type(NamedTuple):
    """How a document's running text is set."""

    size: float
    leading: float
    """The distance between lines, in units of their size."""
    length: int
    """Of a full line, in characters."""


class _Placed(NamedTuple):
    line: Line
    page: int
    margin: float
    """The right edge of its column."""


def read(data: bytes) -> Iterator[Paragraph]:
    pages = _without_running_heads(_pages(data))
    if not any(pages):
        raise InputError("it holds no text; if it is a scan, run text recognition (OCR) on it first")
    usual = _usual_type(pages)
    pages = _without_common_styles(pages)
    bodies, footnotes = zip(*(_split_footnotes(page, usual) for page in pages), strict=True)
    return iter(merged(list(_paragraphs(bodies, usual)), list(_paragraphs(footnotes, usual))))


def _pages(data: bytes) -> list[list[Line]]:
    pdfium = require("pypdfium2", "pdf")
    try:
        with PDFIUM, pdfium.PdfDocument(data) as document:
            pages = []
            for page in document:
                pages.append(lines_of(pdfium.raw, page.get_textpage()))
                page.close()
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("it needs a password; save a copy without one") from error
        raise
    return [[line for line in page if not _CONTENTS_ENTRY.search(line.text)] for page in pages]


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop the lines at a page's edge that carry its number, or that recur but for their numbers."""
    edges = [{line.text for line in _edges(page)} for page in pages]
    forms = Counter(form for edge in edges for form in {_form(line) for line in edge})
    shifts = Counter(shift for place, edge in enumerate(edges) for line in edge for shift in _shifts(line, place))
    usual_shift = {shift for shift, count in shifts.most_common(1) if count >= max(3, len(pages) / 2)}

    def is_head(line: str, place: int) -> bool:
        recurs = forms[_form(line)] >= min(3, max(2, len(pages))) and not line.endswith(".")
        return recurs or line.isdigit() or bool(_shifts(line, place) & usual_shift)

    return [
        [
            line
            for line in page
            if not (line.text in edges[place] and line in _edges(page) and is_head(line.text, place))
        ]
        for place, page in enumerate(pages)
    ]


def _edges(page: list[Line]) -> list[Line]:
    """The highest and lowest lines, in whatever order they were drawn. A sub-item is never a running head."""
    lines = sorted(page, key=attrgetter("baseline"))
    return [line for line in lines[:_EDGE] + lines[-_EDGE:] if not ENUMERATOR.match(line.text)]


def _form(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()


def _shifts(line: str, place: int) -> set[int]:
    """How far a number at either end of a line is from the page's place in the file."""
    return {int(number) - place for number in re.findall(r"^\d{1,5}(?= |$)|(?<= )\d{1,5}$", line)}


def _usual_type(pages: list[list[Line]]) -> _Type:
    sizes: Counter[float] = Counter()
    for line in chain(*pages):
        sizes[round(line.size, 1)] += len(line.text)
    lengths = sorted(len(line.text) for line in chain(*pages))
    # Only lines that surely go on show the leading, for most paragraphs may be single lines.
    steps = [
        (line.baseline - after.baseline) / line.size
        for page in pages
        for line, after in pairwise(page)
        if after.text[0].islower() and not _SENTENCE_END.search(line.text) and line.baseline > after.baseline
    ]
    return _Type(sizes.most_common(1)[0][0], median(steps or [1.2]), lengths[len(lengths) * 3 // 4])


def _without_common_styles(pages: list[list[Line]]) -> list[list[Line]]:
    """A style that most of the text has, as in a typescript, marks nothing."""
    total = sum(len(line.text) for line in chain(*pages))
    for style in (CODE, EMPHASIS):
        if 3 * sum(len(line.text) for line in chain(*pages) if _is_all(style, line)) > 2 * total:
            pages = [[line._replace(marked=line.marked.replace(style, "")) for line in page] for page in pages]
    return pages


def _is_all(style: str, line: Line) -> bool:
    return style in line.marked and not any(map(str.isalpha, "".join(line.marked.split(style)[::2])))


def _split_footnotes(page: list[Line], usual: _Type) -> tuple[list[Line], list[Line]]:
    """Small print at the foot of a page must not come between the halves of a paragraph."""
    end = len(page)
    while end and page[end - 1].size < 0.93 * usual.size:
        end -= 1
    return (page[:end], page[end:]) if end else (page, [])


def _paragraphs(pages: Sequence[list[Line]], usual: _Type) -> Iterator[Paragraph]:
    lines = [
        _Placed(line, number, _margin(page, place))
        for number, page in enumerate(pages)
        for place, line in enumerate(page)
    ]
    blocks: list[list[_Placed]] = []
    for placed in lines:
        if not blocks or _starts_paragraph(placed, blocks[-1], usual):
            blocks.append([])
        blocks[-1].append(placed)
    texts = rejoin(PARAGRAPH.join(map(_text, blocks)).encode()).decode().split(PARAGRAPH)
    for block, after, text in zip(blocks, [*blocks[1:], []], texts, strict=False):
        if block[0].line.size > 1.12 * usual.size and len(block) <= 3 and not text.endswith("."):
            text = HEADING + text.replace(EMPHASIS, "")
        elif _is_term(block, after):
            text = TERM + text
        elif not _is_text(block):
            continue
        if any(map(str.isalpha, text)):
            yield block[0].page, text.replace("\n", " ").replace(_PAGE_END, "\n")


def _is_text(block: list[_Placed]) -> bool:
    is_code = all(_is_all(CODE, placed.line) for placed in block)
    return not is_code and is_prose(" ".join(placed.line.text for placed in block))


def _is_term(block: list[_Placed], after: list[_Placed]) -> bool:
    """Whether it is a few words in a type of their own, with indented text below."""
    line = block[0].line
    if len(block) > 1 or line.text.count(" ") > 5 or not (_is_all(EMPHASIS, line) or _is_all(CODE, line)):
        return False
    is_indented = bool(after) and all(0.9 < (placed.line.left - line.left) / line.size < 8 for placed in after[:2])
    return is_indented and _is_text(after) and not _BULLET.match(after[0].line.text) and not _NUMBERED.match(line.text)


def _margin(page: list[Line], place: int) -> float:
    line, near = page[place], page[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
    in_column = [other for other in near if abs(other.left - line.left) < 8 * line.size]
    return max(other.right for other in in_column if other is line or abs(other.size - line.size) < 0.1 * line.size)


def _text(block: list[_Placed]) -> str:
    parts = [block[0].line.marked]
    for before, placed in pairwise(block):
        first, space, rest = placed.line.marked.partition(" ")
        page_ends = _PAGE_END * (placed.page - before.page)
        # A broken word is mended across a line feed only, so a page ends after the word.
        parts += (
            ["\n", first, space, page_ends, rest] if parts[-1].endswith("-") else ["\n", page_ends, placed.line.marked]
        )
    return re.sub("([\x03\x04])(-?\n)\\1", r"\2", "".join(parts))


def _starts_paragraph(placed: _Placed, block: list[_Placed], usual: _Type) -> bool:
    """A PDF has only lines. Space above a line, its indent, or room left on the line before tell that it is a first."""
    line, last = placed.line, block[-1].line
    if _BULLET.match(line.text) or starts_item(last.text, line.text):
        return True
    is_ended = bool(_SENTENCE_END.search(last.text))
    goes_on = last.text.endswith(("-", ",")) or (line.text[0].islower() and not is_ended)
    step = (last.baseline - line.baseline) / max(line.size, last.size)
    is_below = placed.page == block[-1].page and step > 0
    is_short = len(last.text) < 0.5 * usual.length and len(block) == 1
    if is_below and step > usual.leading * (1.6 if goes_on and not is_short else 1.2):
        return True
    if abs(line.size - last.size) > 0.12 * last.size and not goes_on:
        return True
    room = block[-1].margin - last.right - line.room_for_first_word()
    # A paragraph's second line may differ from its first by an indent, but not its third from its second.
    is_shifted = is_below and len(block) > 1 and abs(line.left - last.left) > 0.7 * last.size
    if ENUMERATOR.match(line.text) and (is_shifted or room > last.size):
        return True
    if goes_on:
        is_title = is_short and (room > 0 or _is_all(EMPHASIS, last))
        return is_title and not last.text.endswith(("-", ","))
    if is_short or (is_ended and len(last.text) < 0.5 * usual.length) or room > (1 if is_ended else 3) * last.size:
        return True
    return is_ended and (is_shifted or bool(_NUMBERED.match(line.text)))
