"""Documents over HTTP."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.message import Message
from functools import cache
from typing import IO, Any

import httpx

from glossator.reading.source import UNDATED, Source, kind_of, printable
from glossator.reading.urls import public

_EXTENSIONS = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/markdown": "md",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/jsonl": "jsonl",
    "application/x-ndjson": "jsonl",
    "application/pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
}
_certificates = cache(httpx.create_ssl_context)  # loading them takes longer than fetching a page
_HEADERS = {"Accept-Encoding": "identity", "User-Agent": "Glossator"}


def web_source(url: str) -> Source:
    """Asks with GET and reads only the headers, since a signed URL may not be valid for HEAD."""
    with _get(url) as response:
        headers = response.headers
    fields = Message()
    for name in ("Content-Type", "Content-Disposition"):
        fields[name] = headers.get(name, "")
    name = public(url).rstrip("/").rpartition("/")[2]
    size = int(headers.get("Content-Length", 0))
    version = headers.get("ETag") or headers.get("Last-Modified")
    stamp = f"{size}-{version}" if version else UNDATED
    return Source(printable(name), url, size, stamp, _file_name(url, response, fields), _charset(fields))


def _file_name(url: str, response: httpx.Response, fields: Message) -> str:
    """A name whose extension tells the format. Many servers call all text plain, and then the path knows better."""
    names = [fields.get_filename(""), response.url.path, httpx.URL(url).path]
    known = next((name for name in names if any(kind_of(name))), "unknown")
    extension = _EXTENSIONS.get(fields.get_content_type())
    return f"page.{extension}" if extension and not kind_of(known).compression else known


def _charset(fields: Message) -> str | None:
    with suppress(LookupError):
        name = codecs.lookup(fields.get_content_charset("")).name
        return "cp1252" if name in ("ascii", "iso8859-1") else name  # as browsers take them
    return None


@contextmanager
def open_web(source: Source) -> Iterator[IO[bytes]]:
    with _get(source.url) as response:
        # A server may call a .gz file's own compression the encoding of its reply.
        yield io.BufferedReader(
            _Body(response, response.iter_raw() if source.kind.compression else response.iter_bytes())
        )


class _Body(io.RawIOBase):
    def __init__(self, response: httpx.Response, pieces: Iterator[bytes]) -> None:
        self._response, self._pieces, self._held = response, filter(None, pieces), memoryview(b"")

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        """The bytes that have come over the network."""
        return self._response.num_bytes_downloaded

    def readinto(self, buffer: Any) -> int:
        held = self._held or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size


@contextmanager
def _get(url: str) -> Iterator[httpx.Response]:
    try:
        with httpx.stream(
            "GET", url, headers=_HEADERS, timeout=60, verify=_certificates(), follow_redirects=True
        ) as response:
            if not response.is_success:
                raise OSError(f"the server answered {response.status_code} {response.reason_phrase}")
            yield response
    except httpx.InvalidURL:  # whose message may quote a part of the password
        raise OSError("it is no valid URL") from None
    except httpx.HTTPError as error:
        raise OSError(str(error) or type(error).__name__) from None
