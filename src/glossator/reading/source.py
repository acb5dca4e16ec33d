"""A document, and what its name says about its format."""

import re
from dataclasses import dataclass
from typing import NamedTuple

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


class Kind(NamedTuple):
    """How a file is stored. `format` is None for an extension that is not a document's, or no extension."""

    format: str | None
    compression: str | None


def kind_of(path: str) -> Kind:
    """Tell by the extensions. Sphinx publishes its sources as `x.rst.txt`, so an inner one may count."""
    extensions = re.split(r"[/\\]", path)[-1].lower().split(".")[1:]
    compression = COMPRESSIONS[extensions.pop()] if extensions and extensions[-1] in COMPRESSIONS else None
    if extensions[-2:] in (["rst", "txt"], ["md", "txt"]):
        extensions.pop()
    return Kind(_FORMATS.get(extensions[-1]) if extensions else None, compression)


@dataclass(frozen=True)
class Source:
    """One file of a corpus."""

    name: str
    """What users are shown."""
    url: str
    """An absolute path, or an fsspec URL."""
    size: int
    stamp: str
    """Changes when the file does."""

    @property
    def is_copy(self) -> bool:
        """Whether it came from standard input, a pipe or strings, and so has no place of its own."""
        return self.key.startswith("<")

    @property
    def key(self) -> str:
        """What documents are ordered and recognised by. Where a copy lies must not matter."""
        return self.stamp if self.stamp.startswith("<") else self.url

    @property
    def is_markup(self) -> bool:
        """Whether reading it is mostly Python's work, so that processes serve better than threads."""
        return kind_of(self.url).format not in ("plain", None)


@dataclass(frozen=True)
class Skipped:
    """A document that could not be read."""

    name: str
    reason: str
