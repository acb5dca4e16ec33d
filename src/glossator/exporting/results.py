"""A synonym rule, and the account of an export."""

from dataclasses import dataclass
from typing import Literal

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

RuleKind = Literal["reviewed", "acronym", "spelling", "abbreviation", "synonym", "broader"]


@dataclass(frozen=True)
class Rule(Result):
    """A search for `term` should also find `synonym`."""

    term: str
    synonym: str
    kind: RuleKind
    mutual: bool
    """Whether the reverse holds too."""
    uses: int
    """Of both in the corpus."""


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
