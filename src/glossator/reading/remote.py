"""The documents at a URL."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from glossator.base.errors import InputError, require
from glossator.reading import triage
from glossator.reading.ignoring import IGNORE_FILE, Rules
from glossator.reading.source import UNDATED, PassedOver, Skipped, Source, printable
from glossator.reading.streams import cause
from glossator.reading.urls import is_web, links, public

_VERSIONS = ("ETag", "etag", "mtime", "modify", "updated", "last_modified", "created")


def sources_at(url: str, passed: PassedOver) -> list[Source | Skipped]:
    if url.startswith(("sftp://", "ssh://")):
        require("paramiko", "sftp")
    try:
        if is_web(url):
            from glossator.reading.web import web_source

            return [web_source(url)]
        return list(_walk(url, passed))
    except Exception as error:  # every file system has its own, and a traceback would show its whole URL
        raise InputError(f"cannot read {public(url)!r}: {cause(error)}; check the URL") from None


def _walk(url: str, passed: PassedOver) -> Iterator[Source | Skipped]:
    import fsspec

    system, root = fsspec.url_to_fs(url)
    details = system.info(root)
    top = public(links(url)[0]).rstrip("/").rpartition("/")[2] or public(url).rpartition("/")[2]
    if details["type"] != "directory":
        yield _source(top, _url_of(system, url, root, root), details)
        return
    files = system.find(root, detail=True)
    inside = {path: path.removeprefix(root.rstrip("/")).lstrip("/") for path in sorted(files)}
    rules = Rules()
    for path in sorted(files, key=len):  # a folder's own rules come after its parents'
        if PurePosixPath(path).name == IGNORE_FILE:
            rules = rules.with_file(inside[path].removesuffix(IGNORE_FILE), system.cat_file(path))
    for path, below in inside.items():
        *folders, name = below.split("/")
        if any(map(triage.is_tool_folder, folders)) or not triage.may_be_document(name):
            continue
        source = _source(f"{top}/{below}", _url_of(system, url, root, path), files[path])
        if rules.ignore_on_the_way(below):
            passed.ignored.add(source.key)
        else:
            yield from triage.judge(source, passed)


def _url_of(system: Any, given: str, root: str, path: str) -> str:
    """fsspec would leave out what the given URL told the file system: its host, port and user, or its archive."""
    if not system.storage_options:
        return str(system.unstrip_protocol(path))
    first, *outer = links(given)
    if path != root:
        address, mark, query = first.partition("?")
        first = f"{address.removesuffix('/')}/{path.removeprefix(root).lstrip('/')}{mark}{query}"
    return "::".join([first, *outer])


def _source(name: str, url: str, details: dict[str, Any]) -> Source:
    size = int(details.get("size") or 0)
    version = next((details[key] for key in _VERSIONS if details.get(key)), None)
    return Source(printable(name), url, size, f"{size}-{version}" if version else UNDATED, name)
