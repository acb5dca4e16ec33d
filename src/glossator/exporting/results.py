"""The account of an export."""

from dataclasses import dataclass

from glossator.results import Result

SIGNATURE = "Exported by Glossator"
"""By this a later export knows a file that it may replace."""
EXTENSIONS = {
    ".txt": "solr",
    ".syn": "syn",
    ".ths": "ths",
    ".xml": "lmf",
    ".vec": "word2vec",
    ".bin": "word2vec-binary",
}
"""The formats, by the extensions that choose them."""


@dataclass(frozen=True)
class Omission(Result):
    """Terms or rules that a file lacks, or has only in part, for one reason."""

    reason: str
    items: tuple[str, ...]


@dataclass(frozen=True)
class Export(Result):
    path: str
    format: str
    count: int
    """Of the rules, terms or vectors written."""
    unit: str
    omissions: tuple[Omission, ...] = ()
