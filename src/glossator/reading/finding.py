"""From the inputs as a user gives them to a list of files."""

import json
import os
import re
import stat
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, TypeAlias

import xxhash

from glossator.base.errors import InputError
from glossator.reading.folders import file_source, walk
from glossator.reading.remote import sources_at
from glossator.reading.source import PassedOver, Skipped, Source, kind_of, printable
from glossator.reading.streams import CHUNK, cause
from glossator.reading.urls import is_url, public, without_secrets


@dataclass(frozen=True)
class Texts:
    """Says that these strings are the documents themselves, not their paths. They are read once."""

    texts: Iterable[str]


Input: TypeAlias = str | os.PathLike[str] | Texts
Inputs: TypeAlias = Input | Iterable[Input]


def find_sources(
    inputs: Inputs, scratch: Path, exclude: Path, passed: PassedOver | None = None
) -> tuple[list[Source], list[Skipped]]:
    """List the documents in `inputs`, sorted by key, and those that cannot be opened.

    Standard input (`-`), pipes and texts are copied to files under `scratch`. The folder `exclude` is not entered.
    What is left out on purpose is added to `passed`.
    """
    passed = passed or PassedOver()
    found: list[Source | Skipped] = []
    for item in _items(inputs):
        if isinstance(item, Texts):
            found.append(_spool("<texts>", _lines(item.texts), scratch, ".jsonl"))
        elif item == "-":
            found.append(_spool_stream("<stdin>", sys.stdin.buffer, scratch))
        elif (path := os.fspath(item)).startswith("file://"):
            found.extend(_local(local_path(path), scratch, exclude, passed))
        elif is_url(path):
            found.extend(sources_at(path, passed))
        else:
            found.extend(_local(path, scratch, exclude, passed))
    sources = {entry.key: entry for entry in reversed(found) if isinstance(entry, Source)}
    passed.ignored -= sources.keys()  # those were named outright too
    passed.not_prose -= sources.keys()
    skipped = {entry for entry in found if isinstance(entry, Skipped)}
    return name_apart([sources[key] for key in sorted(sources)]), sorted(skipped, key=lambda entry: entry.name)


def _items(inputs: Inputs) -> Iterator[Input]:
    if isinstance(inputs, str | os.PathLike | Texts):
        yield inputs
        return
    if isinstance(inputs, bytes) or not isinstance(inputs, Iterable):
        raise InputError(f"cannot read a corpus from {type(inputs).__name__}; give paths, or an iterable of strings")
    rest = iter(inputs)
    head = list(islice(rest, 100))
    if _are_texts(head):
        yield Texts(chain(head, rest))  # type: ignore[arg-type]
        return
    for item in chain(head, rest):
        if not isinstance(item, str | os.PathLike | Texts):
            raise InputError(f"cannot read a corpus from items of type {type(item).__name__}; give paths or strings")
        yield item


def _are_texts(items: Sequence[object]) -> bool:
    """Strings are texts if one reads as prose and none looks like a path. Otherwise they must exist as paths."""
    if any(isinstance(item, os.PathLike | Texts) for item in items):
        return False
    strings = [item for item in items if isinstance(item, str)]
    others = [item for item in strings if not _reads_as_prose(item) or os.path.lexists(item)]
    return len(others) < len(strings) and not any(map(_looks_like_path, others))


def _reads_as_prose(item: str) -> bool:
    if "\n" in item or len(item) > 1000:
        return True
    words = len(item.split())
    return (words >= 3 and item.rstrip()[-1] in ".!?") or (words >= 8 and not _looks_like_path(item))


def _looks_like_path(item: str) -> bool:
    has_folder = re.search(r"^\S*[/\\]", item) is not None
    return item == "-" or has_folder or kind_of(item).format is not None or os.path.lexists(item)


def _lines(texts: Iterable[str]) -> Iterator[bytes]:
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
    return Source(name, str(path), path.stat().st_size, f"<{digest.hexdigest()}>")


def local_path(url: str) -> str:
    """For a `file://` URL."""
    import fsspec

    return os.path.abspath(fsspec.url_to_fs(url)[1])


def _local(given: str, scratch: Path, exclude: Path, passed: PassedOver) -> Iterator[Source | Skipped]:
    path = os.path.expanduser(given)
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        given = without_secrets(re.sub(r"^(\w\w+):/(?!/)", r"\1://", given))  # pathlib drops a slash of a URL
        shown = given if len(given) <= 200 else given[:200] + "..."
        hint = "" if _looks_like_path(given) or " " not in given else " (in Python, texts go in Texts([...]))"
        raise InputError(f"cannot read {shown!r}: {cause(error)}; check the path{hint}") from error
    name = os.path.basename(os.path.abspath(path))
    if stat.S_ISDIR(status.st_mode):
        yield from walk(name, os.path.realpath(path), os.path.realpath(exclude), passed)
    elif stat.S_ISREG(status.st_mode):
        yield file_source(name, path, status)
    else:
        with open(path, "rb") as pipe:
            yield _spool_stream(f"<{printable(name)}>", pipe, scratch)


def name_apart(sources: list[Source]) -> list[Source]:
    """Files that share a name are shown with more of their paths."""
    for attempt in range(4):
        uses = Counter(source.name for source in sources)
        if len(uses) == len(sources):
            break
        sources = [
            replace(source, name=_longer_name(source, number, is_last=attempt == 3))
            if uses[source.name] > 1
            else source
            for number, source in enumerate(sources, 1)
        ]
    return sources


def _longer_name(source: Source, number: int, is_last: bool) -> str:
    if is_last or source.is_copy:
        return f"{source.name} ({number})"
    parts = source.url.split(os.sep) if source.is_local else public(source.url).rstrip("/").split("/")
    return printable("/".join(parts[-source.name.count("/") - 2 :]))
