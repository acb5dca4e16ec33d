"""From bytes to text."""

import codecs
from collections.abc import Iterable, Iterator

from glossator.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )["encoding"]
    if found is None:
        raise InputError("it is not text; save it as UTF-8, or give it the extension of its format")
    return codecs.lookup(found).name


def decode(data: bytes) -> str:
    """The text of a whole file. A bad byte becomes U+FFFD."""
    return data.decode(_encoding(data), "replace")


def to_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Recode a stream. What is UTF-8 already passes as it is, bad bytes included."""
    decoder = None
    encoding = None
    for chunk in chunks:
        if encoding is None and not (chunk.isascii() and b"\0" not in chunk):
            encoding = _encoding(chunk)
            if encoding != "utf-8":
                decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(chunk).encode() if decoder else chunk
