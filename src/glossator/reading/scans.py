"""The pages of a PDF that are pictures of text, if anything."""

from typing import Any

from glossator.base.errors import require
from glossator.reading.pdf import PDFIUM

_FEW_CHARACTERS = 200  # a scan may bear a stamp, or a running head
_COVERED = 0.3
_WORTH_NAMING = 0.2  # of the pages; a cover or a plate is no loss


def unread_pages(data: bytes) -> str | None:
    """What to tell the user, if many pages are images."""
    if b"/Image" not in data:  # the heading of an image is never compressed
        return None
    pdfium = require("pypdfium2", "pdf")
    with PDFIUM, pdfium.PdfDocument(data) as document:
        pages, images = len(document), 0
        for page in document:
            images += page.get_textpage().count_chars() < _FEW_CHARACTERS and _is_covered(page, pdfium.raw)
            page.close()
    if not images or images < _WORTH_NAMING * pages:
        return None
    return f"images fill {images} of its {pages} pages; if they are scans, run text recognition (OCR) on it first"


def _is_covered(page: Any, raw: Any) -> bool:
    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area >= _COVERED * page.get_width() * page.get_height())
