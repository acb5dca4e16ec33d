"""From the inputs as a user gives them to a list of files."""

import os
import re
import stat
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, TypeAlias

import xxhash

from glossator.errors import InputError
from glossator.reading.source import COMPRESSIONS, Skipped, Source, kind_of
from glossator.reading.streams import CHUNK, cause, is_url

_TOOL_FOLDERS = {"node_modules", "__pycache__", "site-packages", "__MACOSX"}
_ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}
_TOOL_FILES = re.compile(
    r"[.]|~\$|(cmakelists|robots|(requirements|constraints)([-_.](dev|tests?|docs?))?)\.txt$", re.I
)
_BUILD_FILES = re.compile(
    r"(gnu)?makefile|(docker|container|jenkins|vagrant|gem|rake|proc|just|pip)file|kconfig|kbuild"
)
_NOTES = re.compile(r"(README|INSTALL|NEWS|CHANGES|CHANGELOG|FAQ|TODO|HACKING|NOTES)\.(?!py$|sh$|js$)[A-Z0-9]\w*$")


@dataclass(frozen=True)
class Texts:
    """Says that these strings are the documents themselves, not their paths. They are read once."""

    texts: Iterable[str]


Input: TypeAlias = str | os.PathLike[str] | Texts
Inputs: TypeAlias = Input | Iterable[Input]


def find_sources(inputs: Inputs, scratch: Path, exclude: Path) -> tuple[list[Source], list[Skipped]]:
    """List the documents in `inputs`, sorted by URL, and those that cannot be opened.

    Standard input (`-`), pipes and texts are copied to files under `scratch`. The folder `exclude` is passed over.
    """
    found: list[Source | Skipped] = []
    for item in _items(inputs):
        if isinstance(item, Texts):
            found.append(_spool("<texts>", _lines(item.texts), scratch, ".jsonl"))
        elif item == "-":
            found.append(_spool_stream("<stdin>", sys.stdin.buffer, scratch))
        elif is_url(path := os.fspath(item)):
            found.extend(_remote(path))
        else:
            found.extend(_local(path, scratch, exclude))
    sources = {entry.url: entry for entry in reversed(found) if isinstance(entry, Source)}
    skipped = {entry for entry in found if isinstance(entry, Skipped)}
    return _name_apart([sources[url] for url in sorted(sources)]), sorted(skipped, key=lambda entry: entry.name)


def _items(inputs: Inputs) -> Iterator[Input]:
    """The first item of an iterable tells paths from texts. Whatever might be a mistyped path is taken for a path."""
    if isinstance(inputs, str | os.PathLike | Texts):
        yield inputs
        return
    if isinstance(inputs, bytes) or not isinstance(inputs, Iterable):
        raise InputError(f"cannot read a corpus from {type(inputs).__name__}; give paths, or an iterable of strings")
    rest = iter(inputs)
    head: list[Input] = []
    for item in rest:
        head.append(item)
        if not isinstance(item, str) or _is_text(item) or os.path.lexists(item):
            break
    if head and isinstance(head[-1], str) and _is_text(head[-1]) and not any(map(_is_pathlike, head[:-1])):
        yield Texts(chain(head, rest))  # type: ignore[arg-type]
        return
    for item in chain(head, rest):
        if not isinstance(item, str | os.PathLike | Texts):
            raise InputError(f"cannot read a corpus from items of type {type(item).__name__}; give paths or strings")
        yield item


def _is_pathlike(item: object) -> bool:
    return isinstance(item, str) and (item == "-" or "/" in item or "\\" in item or kind_of(item).format is not None)


def _is_text(item: str) -> bool:
    if "\n" in item or len(item) > 255:
        return not os.path.lexists(item)
    words = len(item.split())
    is_sentence = words >= 3 and item.rstrip()[-1] in ".!?"
    return (is_sentence or (words >= 4 and not _is_pathlike(item))) and not os.path.lexists(item)


def _lines(texts: Iterable[str]) -> Iterator[bytes]:
    import json

    for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
        if not isinstance(text, str):
            raise InputError(f"text {number} is {type(text).__name__}, not str; give strings only")
        yield json.dumps(text).encode() + b"\n"


def _spool_stream(name: str, stream: IO[bytes], scratch: Path) -> Source:
    return _spool(name, iter(lambda: stream.read(CHUNK), b""), scratch, ".txt")


def _spool(name: str, chunks: Iterable[bytes], scratch: Path, extension: str) -> Source:
    scratch.mkdir(parents=True, exist_ok=True)
    digest = xxhash.xxh3_128()
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    path = Path(file.name).replace(scratch.absolute() / f"input-{digest.hexdigest()}{extension}")
    return Source(name, str(path), path.stat().st_size, digest.hexdigest())


def _local(given: str, scratch: Path, exclude: Path) -> Iterator[Source | Skipped]:
    path = os.path.expanduser(given)
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        shown = given if len(given) <= 200 else given[:200] + "..."
        remedy = "check the path, or wrap strings that are texts in Texts(...)" if " " in given else "check the path"
        raise InputError(f"cannot read {shown!r}: {cause(error)}; {remedy}") from error
    name = os.path.basename(os.path.abspath(path))
    if stat.S_ISDIR(status.st_mode):
        yield from _walk(name, os.path.realpath(path), os.path.realpath(exclude))
    elif stat.S_ISREG(status.st_mode):
        yield _source(name, _resolve(path), status)
    else:
        with open(path, "rb") as pipe:
            yield _spool_stream(f"<{_printable(name)}>", pipe, scratch)


def _resolve(path: str) -> str:
    """Follow links, so that no file is read twice, unless the link's own name is what tells the format."""
    real = os.path.realpath(path)
    return real if kind_of(real) == kind_of(path) else os.path.abspath(path)


def _source(name: str, url: str, status: os.stat_result) -> Source:
    return Source(_printable(name), url, status.st_size, f"{status.st_size}-{status.st_mtime_ns}")


def _printable(name: str) -> str:
    return name if name.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in name)


def _walk(root_name: str, root: str, exclude: str) -> Iterator[Source | Skipped]:
    from glossator.store import is_model

    seen = {exclude}
    # Links wait until the folders themselves have been seen, so that files get their own names.
    folders, links = [(root_name, root)], []
    while folders or links:
        folder_name, folder = (folders or links).pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            yield Skipped(_printable(folder_name), cause(error))
            continue
        if (folder != root and any(entry.name in _ENVIRONMENT_SIGNS for entry in entries)) or is_model(Path(folder)):
            continue
        for entry in entries:
            name = f"{folder_name}/{entry.name}"
            try:
                if entry.is_dir():
                    if not _is_tool_folder(entry.name):
                        real = os.path.realpath(entry.path)
                        if not (root + os.sep).startswith(os.path.join(real, "")):
                            (links if entry.is_symlink() else folders).append((name, real))
                elif _is_document(entry.name):
                    status = entry.stat()
                    if stat.S_ISREG(status.st_mode) and (kind_of(entry.name).format or _holds_prose(entry.path)):
                        yield _source(name, _resolve(entry.path) if entry.is_symlink() else entry.path, status)
            except OSError as error:
                if kind_of(entry.name).format or not entry.is_symlink():
                    yield Skipped(_printable(name), cause(error))


def _is_tool_folder(name: str) -> bool:
    return name.startswith(".") or name in _TOOL_FOLDERS or name.endswith((".egg-info", ".dist-info"))


def _is_document(name: str) -> bool:
    """Whether the name is a document's, or may be one for having no extension."""
    if _TOOL_FILES.match(name):
        return False
    kind = kind_of(name)
    stem = name.rpartition(".")[0] if kind.compression else name
    return bool(kind.format or _NOTES.match(stem) or ("." not in stem and not _BUILD_FILES.fullmatch(stem.lower())))


def _holds_prose(path: str) -> bool:
    """Tell notes from scripts and programs, by the start of a file whose name does not say."""
    if path.rpartition(".")[2].lower() in COMPRESSIONS:
        return True
    from glossator.reading.decoding import decode
    from glossator.reading.paragraphs import is_prose

    with open(path, "rb") as file:
        start = file.read(4096)
    try:
        return not start.startswith(b"#!") and is_prose(decode(start))
    except InputError:
        return False


def _remote(url: str) -> Iterator[Source]:
    import fsspec

    try:
        system, root = fsspec.core.url_to_fs(url)
        details = system.info(root)
        is_folder = details["type"] == "directory"
        files = system.find(root, detail=True) if is_folder else {root: details}
    except Exception as error:  # every file system has its own
        raise InputError(f"cannot read {url!r}: {cause(error)}; check the URL") from error
    for path, details in files.items():
        parts = PurePath(path).parts[len(PurePath(root).parts) - 1 :]
        if is_folder and (any(map(_is_tool_folder, parts[1:-1])) or not _is_document(parts[-1])):
            continue
        size = details.get("size") or 0
        changed = next((details[key] for key in ("ETag", "etag", "mtime", "updated", "created") if key in details), "")
        yield Source(_printable("/".join(parts)), system.unstrip_protocol(path), size, f"{size}-{changed}")


def _name_apart(sources: list[Source]) -> list[Source]:
    """Files that share a name are shown with more of their paths."""
    for depth in range(2, 5):
        uses = Counter(source.name for source in sources)
        if len(uses) == len(sources):
            break
        sources = [
            replace(source, name=_longer_name(source, number, is_last=depth == 4)) if uses[source.name] > 1 else source
            for number, source in enumerate(sources, 1)
        ]
    return sources


def _longer_name(source: Source, number: int, is_last: bool) -> str:
    if is_last or source.name.startswith("<"):
        return f"{source.name} ({number})"
    return _printable("/".join(source.url.split(os.sep)[-source.name.count("/") - 2 :]))
