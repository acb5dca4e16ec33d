"""A wordnet as a reader hands it over, whatever the file format."""

from dataclasses import dataclass, field
from typing import NamedTuple

INSTANCE = "instance"
"""The link from a named individual to its class. It is compiled as a hypernym."""


class Synset(NamedTuple):
    pos: str
    lexfile: int
    definition: str
    examples: list[str]
    id: str = ""


class SourceSense(NamedTuple):
    spelling: str
    synset: int
    key: str
    tags: int
    order: int  # sorts the senses of one word and part of speech


class Link(NamedTuple):
    """A relation between two synsets, and the two words if it holds between those alone."""

    relation: str
    source: int
    target: int
    words: tuple[str, str] | None = None


@dataclass
class SourceWordNet:
    edition: str
    lexicon: dict[str, str] | None = None
    synsets: list[Synset] = field(default_factory=list)
    senses: list[SourceSense] = field(default_factory=list)  # a synset's senses stand in the order of its words
    links: list[Link] = field(default_factory=list)
    exceptions: list[tuple[str, str, str]] = field(default_factory=list)  # form, lemma, part of speech
    notice: str = ""  # what its files say of their licence
