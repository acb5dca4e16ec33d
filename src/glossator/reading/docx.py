"""Word documents. A paragraph's number serves as the line number."""

import io
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from glossator.base.errors import require
from glossator.reading.paragraphs import Paragraph, Writer
from glossator.reading.streams import check_expansion
from glossator.text.clean import clean
from glossator.text.prose import CODE, EMPHASIS, HEADING, TERM

_NOT_PROSE = ("toc ", "index ", "table of ", "source code", "code", "html preformatted", "macro", "header", "footer")
_KINDS = {"heading": HEADING, "title": HEADING, "subtitle": HEADING, "definition term": TERM}
_RUN_STYLES = {"emphasis": EMPHASIS, "strong": EMPHASIS, "verbatim char": CODE, "html code": CODE}
# Word keeps a second copy of each text box for older programs.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = "./w:r | ./w:hyperlink/w:r | ./w:ins/w:r | ./w:moveTo/w:r | ./w:smartTag/w:r | ./w:fldSimple/w:r | ./w:sdt//w:r"


def read(data: bytes) -> Iterator[Paragraph]:
    docx = require("docx", "docx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_expansion(sum(member.file_size for member in archive.infolist()), len(data))
    document = docx.Document(io.BytesIO(data))
    names = {style.style_id: (style.name or "").lower() for style in document.styles}
    writer = Writer()
    for number, paragraph in enumerate(document.element.xpath(_PARAGRAPHS)):
        name = names.get(paragraph.style, "")
        if name.startswith(_NOT_PROSE):
            continue
        writer.start(number, _KINDS.get(name.rstrip("0123456789 "), ""))
        # Word splits runs at will, even within a word.
        for mark, runs in groupby(paragraph.xpath(_RUNS), lambda run: _mark(run, names)):
            writer.add(mark + clean("".join(run.text for run in runs)).replace("\n", " ") + mark)
        writer.end()
    return iter(writer.paragraphs)


def _mark(run: Any, style_names: dict[str, str]) -> str:
    if run.rPr is None:
        return ""
    is_stressed = any(switch is not None and switch.val for switch in (run.rPr.b, run.rPr.i))
    return _RUN_STYLES.get(style_names.get(run.style, ""), EMPHASIS if is_stressed else "")
