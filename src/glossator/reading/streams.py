"""The bytes of a file, wherever it is and however it is compressed."""

import importlib
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from glossator.base.errors import InputError
from glossator.reading.source import Source
from glossator.reading.urls import is_url, is_web, without_secrets

CHUNK = 1 << 20
MAX_WHOLE = 256 << 20
"""Bytes of a document that has to be parsed in one piece, or of one row of a table."""
MAX_EXPANSION = 200
"""Text compresses about fourfold. A file may grow this many times, or to `FREE_EXPANSION` bytes if that is more."""
FREE_EXPANSION = 64 << 20

_MODULES = {
    "gzip": "gzip",
    "bz2": "bz2",
    "xz": "lzma",
    "zstd": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}


def cause(error: Exception) -> str:
    """What went wrong, in one line."""
    message = without_secrets(str(getattr(error, "strerror", None) or error))
    return " ".join(message.split())[:200] or type(error).__name__


@contextmanager
def open_raw(source: Source) -> Iterator[IO[bytes]]:
    """Open a path or a URL, without unpacking it."""
    if is_web(source.url):
        from glossator.reading.web import open_web

        with open_web(source) as file:
            yield file
    elif is_url(source.url):
        import fsspec

        system, path = fsspec.url_to_fs(source.url)  # `fsspec.open` would take brackets in a name for a pattern
        with system.open(path, "rb") as file:
            yield file
    else:
        with open(source.url, "rb") as file:
            yield file


def chunks(source: Source, size: int = CHUNK) -> Generator[bytes, None, None]:
    """The file's content, unpacked."""
    compression = source.kind.compression
    with open_raw(source) as raw:
        file = importlib.import_module(_MODULES[compression]).open(raw) if compression else raw
        total = 0
        while chunk := file.read(size):
            total += len(chunk)
            if compression or is_web(source.url):  # a server may compress what it sends
                check_expansion(total, raw.tell())
            yield chunk


def check_expansion(unpacked: int, packed: int) -> None:
    if unpacked > max(FREE_EXPANSION, MAX_EXPANSION * packed):
        raise InputError(f"it unpacks to over {MAX_EXPANSION} times its size; if that is meant, unpack it first")


def whole(parts: Iterable[bytes]) -> bytes:
    """Join the parts of a document that cannot be streamed."""
    kept, total = [], 0
    for part in parts:
        total += len(part)
        if total > MAX_WHOLE:
            raise InputError(f"it is over {MAX_WHOLE >> 20} MB, the limit for its format; split it")
        kept.append(part)
    return b"".join(kept)
