"""Walks a folder for its documents."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from glossator.base.store import is_model
from glossator.reading import triage
from glossator.reading.ignoring import IGNORE_FILE, Rules, rules_above
from glossator.reading.source import PassedOver, Skipped, Source, kind_of, printable
from glossator.reading.streams import cause

_ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}


class _Folder(NamedTuple):
    path: str
    below: str
    """The way to it from the folder that was given, with a slash at its end."""
    rules: Rules


def file_source(name: str, path: str, status: os.stat_result, may_be_link: bool = True) -> Source:
    """Links are followed, so that no file is read twice, unless the link's own name is what tells the format."""
    if may_be_link:
        real = os.path.realpath(path)
        path = real if kind_of(real) == kind_of(path) else os.path.abspath(path)
    return Source(printable(name), path, status.st_size, f"{status.st_size}-{status.st_mtime_ns}")


def walk(root_name: str, root: str, exclude: str, passed: PassedOver) -> Iterator[Source | Skipped]:
    seen = {exclude}
    # Links wait until the folders themselves have been seen, so that files get their own names.
    folders = [_Folder(root, "", rules_above(Path(root)))]
    links: list[_Folder] = []
    while folders or links:
        folder, below, rules = (folders or links).pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
            if any(entry.name == IGNORE_FILE and entry.is_file() for entry in entries):
                rules = rules.with_file(below, Path(folder, IGNORE_FILE).read_bytes())
        except OSError as error:
            yield Skipped(printable(f"{root_name}/{below}".rstrip("/")), cause(error))
            continue
        if (folder != root and any(entry.name in _ENVIRONMENT_SIGNS for entry in entries)) or is_model(Path(folder)):
            continue
        for entry in entries:
            path = below + entry.name
            try:
                is_folder = entry.is_dir()
                if triage.is_tool_folder(entry.name) if is_folder else not triage.may_be_document(entry.name):
                    continue
                if rules.ignore(path + "/" * is_folder):
                    if entry.path != exclude and not is_model(Path(entry.path)):
                        passed.ignored.add(entry.path)
                elif is_folder:
                    real = os.path.realpath(entry.path)
                    if not (root + os.sep).startswith(os.path.join(real, "")):
                        (links if entry.is_symlink() else folders).append(_Folder(real, path + "/", rules))
                elif stat.S_ISREG((status := entry.stat()).st_mode):
                    source = file_source(f"{root_name}/{path}", entry.path, status, entry.is_symlink())
                    yield from triage.judge(source, passed)
            except OSError as error:
                if kind_of(entry.name).format or not entry.is_symlink():
                    yield Skipped(printable(f"{root_name}/{path}"), cause(error))
