"""From bytes to text. chardet names the encoding."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from glossator.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_LAST_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,3}\Z")


def decode(data: bytes) -> str:
    """The text of a whole file. A bad byte becomes U+FFFD."""
    return b"".join(to_utf8([data])).decode(errors="replace")


def to_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Recode a stream. Once it is known to be UTF-8 it passes as it is, bad bytes included."""
    rest = iter(chunks)
    held = b""
    for chunk in rest:
        chunk, held = held + chunk, b""
        if chunk.isascii() and b"\0" not in chunk:  # says nothing of what follows
            yield chunk
            continue
        encoding = _encoding(chunk)
        if encoding == "cp1252":
            # One bad byte makes UTF-8 look like this too, so each run of such bytes is judged by itself.
            if last := _LAST_CHARACTER.search(chunk, max(0, len(chunk) - 4)):
                chunk, held = chunk[: last.start()], last[0]
            yield _BEYOND_ASCII.sub(lambda run: _recode(run[0]), chunk.removeprefix(codecs.BOM_UTF8))
        elif encoding.startswith("utf-8"):
            yield chunk.removeprefix(codecs.BOM_UTF8)
            yield from rest
        else:
            yield from map(str.encode, codecs.iterdecode(chain([chunk], rest), encoding, "replace"))
    if held:
        yield _recode(held)


@lru_cache(maxsize=4096)
def _recode(run: bytes) -> bytes:
    return run.decode(_encoding(b" " + run + b" "), "replace").encode()


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise InputError("it is not text; save it as UTF-8, or give it the extension of its format")
    return codecs.lookup(found).name
