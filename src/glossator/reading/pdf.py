"""PDF. A page's number serves as the line number."""

import re
import threading
from collections import Counter
from collections.abc import Iterator

from glossator.base.errors import InputError, require
from glossator.reading.hyphens import rejoin
from glossator.reading.paragraphs import Paragraph, is_prose
from glossator.text.clean import clean
from glossator.text.prose import PARAGRAPH

_PAGE_END = "\f"
_PDFIUM = threading.Lock()  # the library is not thread-safe
_EDGE = 2
"""Lines at the top and at the foot of a page that may be running heads."""
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4} *[\divx]+$")
_ITEM = re.compile(r"[•◦▪■●–*-] ")


def read(data: bytes) -> Iterator[Paragraph]:
    pages = _without_running_heads(_pages(data))
    lengths = sorted(len(line) for page in pages for line in page)
    if not lengths:
        raise InputError("it holds no text; if it is a scan, run text recognition (OCR) on it first")
    width = lengths[len(lengths) * 3 // 4]
    parts: list[str] = []
    for page in pages:
        page_width = min(width, sorted(map(len, page))[len(page) * 3 // 4]) if len(page) > 20 else width
        for line, after in zip(page, [*page[1:], ""], strict=False):
            parts += line, PARAGRAPH if _ends_paragraph(line, after, page_width) else "\n"
        parts.append(_PAGE_END)
    number = 0
    for paragraph in rejoin("".join(parts).encode()).decode().split(PARAGRAPH):
        text = paragraph.lstrip(_PAGE_END)
        number += len(paragraph) - len(text)
        if is_prose(text):
            yield number, text.replace("\n", " ").replace(_PAGE_END, "\n")
        number += text.count(_PAGE_END)


def _pages(data: bytes) -> list[list[str]]:
    pdfium = require("pypdfium2", "pdf")
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            texts = []
            for page in document:
                texts.append(page.get_textpage().get_text_range())
                page.close()
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("it needs a password; save a copy without one") from error
        raise
    # PDFium puts U+FFFE for a hyphen that ends a line, and leaves out the line break.
    pages = [clean(text.replace("\ufffe", "-\n")).split("\n") for text in texts]
    return [[line.strip() for line in page if line.strip() and not _CONTENTS_ENTRY.search(line)] for page in pages]


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop the lines at a page's edge that carry its number, or that recur but for their numbers."""
    edges = [{*page[:_EDGE], *page[-_EDGE:]} for page in pages]
    forms = Counter(form for edge in edges for form in {_form(line) for line in edge})
    shifts = Counter(shift for place, edge in enumerate(edges) for line in edge for shift in _shifts(line, place))
    usual_shift = {shift for shift, count in shifts.most_common(1) if count >= max(3, len(pages) / 2)}

    def is_head(line: str, place: int) -> bool:
        recurs = forms[_form(line)] >= 3 and not line.endswith(".")
        return recurs or line.isdigit() or bool(_shifts(line, place) & usual_shift)

    return [
        [line for line in page if line not in edges[place] or not is_head(line, place)]
        for place, page in enumerate(pages)
    ]


def _form(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()


def _shifts(line: str, place: int) -> set[int]:
    """How far a number at either end of a line is from the page's place in the file."""
    return {int(number) - place for number in re.findall(r"^\d{1,5}(?= |$)|(?<= )\d{1,5}$", line)}


def _ends_paragraph(line: str, after: str, width: int) -> bool:
    """A PDF has only lines. One that stops short of the margin ends its paragraph."""
    if _ITEM.match(after):
        return True
    if line.endswith(("-", ",")) or (after[:1].islower() and len(line) > 0.4 * width):
        return False
    return len(line) < (0.9 if line.endswith((".", ":", "?", "!")) else 0.7) * width
