"""From bytes to text. chardet names the encoding."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from glossator.base.errors import InputError

_USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_REGIONAL = (
    "cp1250 iso8859-2 cp1251 koi8-r koi8-u cp866 cp1253 iso8859-7 cp1254 cp1255 cp1256 cp874 "
    "cp932 euc_jis_2004 gb18030 big5hkscs cp949"
)
_TELLING = 16  # bytes beyond ASCII; fewer cannot tell one code page from another
_ASCII = bytes(range(128))


def decode(data: bytes) -> str:
    """The text of a whole file. A bad byte becomes U+FFFD."""
    return b"".join(to_utf8([data])).decode(errors="replace")


def to_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Recode a stream. Once it is known to be UTF-8 it passes as it is, bad bytes included."""
    rest = iter(chunks)
    for chunk in rest:
        if chunk.isascii() and b"\0" not in chunk:  # says nothing of what follows
            yield chunk
            continue
        beyond = len(chunk.translate(None, _ASCII))
        encoding = _encoding(chunk, beyond)
        if encoding.startswith("utf-8"):
            yield chunk.removeprefix(codecs.BOM_UTF8)
            yield from rest
        else:  # a few stray bytes say nothing of what follows either
            alike = chain([chunk], () if encoding == "cp1252" and beyond < _TELLING else rest)
            yield from map(str.encode, codecs.iterdecode(alike, encoding, "replace"))


def _encoding(data: bytes, beyond: int) -> str:
    import chardet

    # One bad byte would make chardet rule UTF-8 out, so it is not shown those that good ones outnumber.
    sound = data.decode(errors="ignore").encode()
    sample = sound if 3 * (len(data) - len(sound)) <= beyond and b"\0" not in data else data
    candidates = _USUAL + (_REGIONAL.split() if beyond >= _TELLING else [])
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=candidates)["encoding"]
    if found is None:
        raise InputError("it is not text; save it as UTF-8, or give it the extension of its format")
    return codecs.lookup(found).name
