"""Plain text, streamed as bytes. Only what lies beyond ASCII is ever decoded, unless lines have to be joined."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from glossator.reading.hyphens import rejoin
from glossator.reading.paragraphs import cut, is_prose, without_urls
from glossator.text.clean import CONTROLS, SPACES, clean, respell
from glossator.text.prose import HEADING, PARAGRAPH

_END = PARAGRAPH.encode()
_SMALL = 1 << 13
_SAMPLE = 1 << 12
_WIDTHS = range(25, 161)
"""The margins at which people wrap text."""
_DANGLING = (b" the", b" a", b" an", b" of", b" and", b" or")
_TO_SPACES = bytes.maketrans(SPACES + b"\r", b" " * len(SPACES) + b"\n")

_BLANK_LINES = re.compile(r"(\n(?: *\n)+)")
_RULE = re.compile(r"^ *[-=~*_#^+]{4,} *$", re.M)
_DRAWING = re.compile(rb"----|====|\|.*\||\xe2\x94")
_ITEM = re.compile(r"\n(?= *(?:[-*+•o]|\(?\d{1,2}[.)]|\(?[a-z]\)) )")
_COLUMNS = re.compile(r"   (?<=[^ \n.:]   ) *\S")


def read(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Prose from a stream of UTF-8."""
    held = b""
    for chunk in chunks:
        if len(held) > _SMALL:
            end = cut(held, 0, len(held) - 1)
            yield paragraphs(clean_utf8(held[:end]))
            held = held[end:]
        held += chunk
    if held:
        yield paragraphs(clean_utf8(held))


def clean_utf8(data: bytes) -> bytes:
    """The same as `clean`, but it touches only the stretches that are not plain ASCII."""
    if len(data) < _SMALL or b"\x1b" in data:
        return clean(data.decode(errors="replace")).encode()
    codes = np.frombuffer(data, np.int8)
    places = np.flatnonzero(codes < 32)
    found = codes[places]
    if ((found >= 0) & (found != 10)).any() or b"\x7f" in data:
        return clean_utf8(data.replace(b"\r\n", b"\n").translate(_TO_SPACES, CONTROLS))
    places = places[found < 0]
    if not len(places):
        return data
    # A stretch takes in the byte before it, which an accent may combine with, and the byte after it.
    gaps = np.flatnonzero(np.diff(places) > 16)
    starts = [max(int(places[0]) - 1, 0), *(places[gaps + 1] - 1).tolist()]
    ends = [*(places[gaps] + 2).tolist(), int(places[-1]) + 2]
    odd = b"\0".join([data[start:end] for start, end in zip(starts, ends, strict=True)])
    mended = respell(odd.decode(errors="replace")).encode()
    if mended == odd:
        return data
    parts = [b""] * (2 * len(starts) + 1)
    parts[::2] = [data[end:start] for end, start in zip([0, *ends], [*starts, len(data)], strict=True)]
    parts[1::2] = mended.split(b"\0")
    return b"".join(parts)


def paragraphs(data: bytes) -> bytes:
    """Mark where the paragraphs of clean text end."""
    if b"\n" not in data:
        return data + _END
    step = max(_SAMPLE, len(data) // 4)
    sample = b"".join(data[start : start + _SAMPLE] for start in range(0, len(data), step))
    lines = sample.split(b"\n")
    width = _margin(lines) if b"." in sample else 0
    if not width and (len(sample) > _WIDTHS.stop * len(lines) or not _DRAWING.search(sample)):
        marked = data.replace(b"\n", _END + b"\n")
        return marked if data.endswith(b"\n") else marked + _END
    parts = _BLANK_LINES.split(without_urls(data.decode()))
    parts[::2] = [_block(block, width) for block in parts[::2]]
    return rejoin("".join(parts).encode())


def _margin(lines: list[bytes]) -> int:
    """The width at which the lines were wrapped, or 0 if each stands alone."""
    breaks = [(line.rstrip(), after.lstrip()) for line, after in pairwise(lines) if line.strip() and after.strip()]
    if not breaks:
        return 0
    width = sorted(len(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    if width not in _WIDTHS:
        return 0
    running = [line for line, after in breaks if _runs_on(line, after.partition(b" ")[0], width)]
    # Lists and code may outnumber the wrapped lines, but only wrapping leaves "the" at the margin.
    dangling = sum(line.endswith(_DANGLING) for line in running)
    return width if len(running) >= 0.3 * len(breaks) or dangling >= 0.02 * len(breaks) else 0


def _runs_on(line: bytes, next_word: bytes, width: int) -> bool:
    """Whether a line broke off in mid-sentence for want of room. A chat's lines start with "name:"."""
    is_lower = next_word[:1].islower() or not next_word[:1].isascii()
    is_full = len(line) + len(next_word) >= 0.9 * width
    return is_full and is_lower and line[-1] not in b'.!?"' and not next_word.endswith(b":")


def _block(block: str, width: int) -> str:
    """Mark the text between two blank lines."""
    *ruled, last = _RULE.split(block)
    return "".join(_above_rule(part, width) for part in ruled) + _lines(last, width)


def _above_rule(text: str, width: int) -> str:
    title = text.strip()
    is_title = "\n" not in title and is_prose(title)
    return text.replace(title, HEADING + title + PARAGRAPH) if is_title else _lines(text, width)


def _lines(text: str, width: int) -> str:
    lines = text.split("\n")
    lengths = list(map(len, lines))
    is_list = len(lines) > 2 and (max(lengths) < 0.7 * width or len(_COLUMNS.findall(text)) >= len(lines))
    if not width or is_list or max(lengths) > 2 * _WIDTHS.stop:
        return "\n".join([line + PARAGRAPH if is_prose(line) else "" for line in lines])
    if not is_prose(text):
        return "\n" * (len(lines) - 1)
    if min(lengths[:-1], default=width) < width / 2:
        text = re.sub(rf"(?m)^.{{1,{width // 2}}}(?=\n(?! *[a-z]))", rf"\g<0>{PARAGRAPH}", text)
    return _ITEM.sub(PARAGRAPH + "\n", text) + PARAGRAPH
