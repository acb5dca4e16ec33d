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
_SAMPLE = 1 << 13
_WIDTHS = range(25, 161)
"""The margins at which people wrap text."""
_TO_SPACES = bytes.maketrans(SPACES + b"\r", b" " * len(SPACES) + b"\n")

_BLANK_LINES = re.compile(r"(\n(?: *\n)+)")
_RULE = re.compile(r"^ *([-=~*_#^+])\1{3,} *$", re.M)
_DRAWING = re.compile(rb"----|====|\|.*\||\xe2\x94")
_ITEM = re.compile(r"\n(?= *(?:[-*+•o]|\(?\d{1,2}[.)]|\(?[a-z]\)) )")
_COLUMNS = re.compile(r"   (?<=[^ \n.:]   ) *\S")


def read(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Prose from a stream of UTF-8."""
    held = b""
    for chunk in chunks:
        if len(held) > _SAMPLE:
            end = cut(held, 0, len(held) - 1)
            yield paragraphs(clean_utf8(held[:end]))
            held = held[end:]
        held += chunk
    if held:
        yield paragraphs(clean_utf8(held))


def clean_utf8(data: bytes) -> bytes:
    """The same as `clean`, but it touches only the stretches that are not plain ASCII."""
    if len(data) < _SMALL:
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
    middle = len(data) // 2
    sample = data if len(data) <= 2 * _SAMPLE else data[middle - _SAMPLE : middle + _SAMPLE]
    lines = sample.split(b"\n")
    width = _margin(lines)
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
    full = [(line, after) for line, after in breaks if len(line) > 0.7 * width]
    running = sum(line[-1] not in b'.!?"' and after[:1].islower() and not _is_chat(after) for line, after in full)
    return width if running >= 0.3 * len(breaks) else 0


def _is_chat(line: bytes) -> bool:
    return line.partition(b" ")[0].endswith(b":")


def _block(block: str, width: int) -> str:
    """Mark the text between two blank lines."""
    if rule := _RULE.search(block):
        above, below = block[: rule.start()], block[rule.end() :]
        is_title = above.count("\n") == 1 and is_prose(above)
        return (HEADING + above + PARAGRAPH if is_title else _block(above, width)) + _block(_RULE.sub("", below), width)
    breaks = block.count("\n")
    if not width or max(map(len, block.split("\n"))) > 2 * _WIDTHS.stop:
        return "\n".join([line + PARAGRAPH if is_prose(line) else "" for line in block.split("\n")])
    if not is_prose(block):
        return "\n" * breaks
    if breaks > 1 and (len(block) < 0.5 * width * breaks or len(_COLUMNS.findall(block)) > breaks):
        return block.replace("\n", PARAGRAPH + "\n") + PARAGRAPH
    return _ITEM.sub(PARAGRAPH + "\n", block) + PARAGRAPH
