"""A document, and what its name says about its format."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from glossator.base.errors import InputError
from glossator.reading.urls import identity, is_url

UNDATED = "undated"
"""The stamp of a document whose server does not say when it changes."""

COMPRESSIONS = {"gz": "gzip", "bz2": "bz2", "xz": "xz", "zst": "zstd"}
_FORMATS = {
    **dict.fromkeys(["txt", "text"], "plain"),
    **dict.fromkeys(["md", "markdown", "mdx", "qmd", "rmd", "rmarkdown"], "markdown"),
    **dict.fromkeys(["adoc", "asciidoc"], "asciidoc"),
    "ipynb": "notebook",
    **dict.fromkeys(["rst", "rest"], "rst"),
    **dict.fromkeys(["html", "htm", "xhtml"], "html"),
    **dict.fromkeys(["jsonl", "ndjson"], "jsonl"),
    **dict.fromkeys(["csv", "tsv"], "csv"),
    "parquet": "parquet",
    "pdf": "pdf",
    "docx": "docx",
}


class FileKind(NamedTuple):
    """How a file is stored. `format` is None for an extension that is not a document's, or no extension."""

    format: str | None
    compression: str | None


def kind_of(path: str) -> FileKind:
    """Tell by the extensions. Sphinx publishes its sources as `x.rst.txt`, so an inner one may count."""
    extensions = re.split(r"[/\\]", path)[-1].lower().split(".")[1:]
    compression = COMPRESSIONS[extensions.pop()] if extensions and extensions[-1] in COMPRESSIONS else None
    if extensions[-2:] in (["rst", "txt"], ["md", "txt"]):
        extensions.pop()
    return FileKind(_FORMATS.get(extensions[-1]) if extensions else None, compression)


def is_page(start: bytes) -> bool:
    """Whether a file is HTML, for when its name does not say."""
    return re.match(rb"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])", start, re.I) is not None


def printable(name: str) -> str:
    return name if name.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in name)


@dataclass(frozen=True)
class Source:
    """One file of a corpus."""

    name: str
    """What users are shown."""
    url: str = field(repr=False)
    """An absolute path, or a URL. That may hold a password, so it is never stored or shown."""
    size: int
    stamp: str
    """Changes when the file does."""
    file_name: str | None = None
    """What tells the format, in place of a URL."""
    charset: str | None = None
    """The encoding that its server declares."""

    @property
    def kind(self) -> FileKind:
        return kind_of(self.file_name or self.url)

    @property
    def is_local(self) -> bool:
        return not (self.is_copy or is_url(self.url))

    @property
    def is_copy(self) -> bool:
        """Whether it came from standard input, a pipe or strings, and so has no place of its own."""
        return self.stamp.startswith("<") or self.url.startswith("<")

    @property
    def key(self) -> str:
        """What documents are ordered and recognised by. Where a copy lies must not matter."""
        if self.stamp.startswith("<"):
            return self.stamp
        return identity(self.url) if is_url(self.url) else self.url

    @property
    def is_markup(self) -> bool:
        """Whether reading it is mostly Python's work, so that processes serve better than threads."""
        return self.kind.format not in ("plain", None)


@dataclass(frozen=True)
class Skipped:
    """A document that could not be read."""

    name: str
    reason: str


class UnpublishedError(InputError):
    """A document says that it is not for readers. Unlike one that is damaged, it loses its earlier text too."""


@dataclass
class Remarks:
    """What was noticed while a document was read."""

    encoding: str | None = None
    """What it was read as, if it was not found to be Unicode."""
    shortfall: str | None = None
    """Why it gave no text, or only a part."""
    is_our_own: bool = False


@dataclass
class PassedOver:
    """The keys of what was found in folders and left out on purpose. A model keeps only their number."""

    ignored: set[str] = field(default_factory=set)
    """Files and folders that git ignores."""
    not_prose: set[str] = field(default_factory=set)
    """Files with no extension."""
