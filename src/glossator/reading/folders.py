"""Which files of a folder are documents."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path, PurePath

from glossator.base.errors import InputError
from glossator.reading.decoding import decode
from glossator.reading.paragraphs import is_prose
from glossator.reading.source import COMPRESSIONS, Skipped, Source, kind_of
from glossator.reading.streams import cause

_TOOL_FOLDERS = {"node_modules", "__pycache__", "site-packages", "__MACOSX"}
_ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}
_TOOL_FILES = re.compile(
    r"[.]|~\$|(cmakelists|robots|(requirements|constraints)([-_.](dev|tests?|docs?))?)\.txt$", re.I
)
_BUILD_FILES = re.compile(
    r"(gnu)?makefile|(docker|container|jenkins|vagrant|gem|rake|proc|just|pip)file|kconfig|kbuild"
)
_OTHER_FORMATS = re.compile(r"[^.~].*\.(doc|epub|odt|org|pages|pptx?|rtf|tex)", re.I)
_NOTES = re.compile(r"(README|INSTALL|NEWS|CHANGES|CHANGELOG|FAQ|TODO|HACKING|NOTES)\.(?!py$|sh$|js$)[A-Z0-9]\w*$")


def file_source(name: str, path: str, status: os.stat_result, may_be_link: bool = True) -> Source:
    """Links are followed, so that no file is read twice, unless the link's own name is what tells the format."""
    if may_be_link:
        real = os.path.realpath(path)
        path = real if kind_of(real) == kind_of(path) else os.path.abspath(path)
    return Source(printable(name), path, status.st_size, f"{status.st_size}-{status.st_mtime_ns}")


def printable(name: str) -> str:
    return name if name.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in name)


def walk(root_name: str, root: str, exclude: str) -> Iterator[Source | Skipped]:
    from glossator.base.store import is_model

    seen = {exclude}
    # Links wait until the folders themselves have been seen, so that files get their own names.
    folders = [(root_name, root)]
    links: list[tuple[str, str]] = []
    while folders or links:
        folder_name, folder = (folders or links).pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            yield Skipped(printable(folder_name), cause(error))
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
                elif _OTHER_FORMATS.fullmatch(entry.name):
                    yield Skipped(printable(name), "its format is not read; convert it to HTML, Markdown or DOCX")
                elif _is_document(entry.name):
                    status = entry.stat()
                    if stat.S_ISREG(status.st_mode) and (kind_of(entry.name).format or _holds_prose(entry.path)):
                        yield file_source(name, entry.path, status, entry.is_symlink())
            except OSError as error:
                if kind_of(entry.name).format or not entry.is_symlink():
                    yield Skipped(printable(name), cause(error))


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
    with open(path, "rb") as file:
        start = file.read(4096)
    try:
        return not start.startswith(b"#!") and is_prose(decode(start))
    except InputError:
        return False


def walk_remote(url: str) -> Iterator[Source]:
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
        yield Source(printable("/".join(parts)), system.unstrip_protocol(path), size, f"{size}-{changed}")
