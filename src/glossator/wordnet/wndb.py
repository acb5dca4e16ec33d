"""Read Princeton's database files, as the manual pages wndb(5) and senseidx(5) describe them."""

import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from typing import NamedTuple

from glossator.wordnet.source import INSTANCE, Link, SourceSense, SourceWordNet, Synset

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTERS = {
    "@": "hypernym",
    "@i": INSTANCE,
    "&": "similar",
    "$": "similar",
    "^": "also",
    "%m": "meronym",
    "%p": "meronym",
    "%s": "meronym",
    "=": "attribute",
    ";c": "topic",
    ";u": "usage",
    "*": "entails",
    ">": "entails",
    "+": "derivation",
    "\\": "pertainym",
    "<": "pertainym",
    "!": "antonym",
}
_MARKER = re.compile(r"\((?:a|p|ip)\)")  # where an adjective may stand
_LICENCE_LINE = re.compile(r"^ +\d+ ?(.*?) *$", re.M)
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]\s*(?:e\.g\.,? )?|, e\.g\.,? )"')


class _Record(NamedTuple):
    kind: str  # a part of speech, or "s" for a satellite adjective
    lexfile: int
    words: list[tuple[str, int]]  # spelling and lex_id
    pointers: list[list[str]]  # symbol, offset, part of speech, word numbers
    gloss: str


def read_wndb(folder: Traversable) -> SourceWordNet:
    """`folder` may lie inside a zip file."""
    records: list[_Record] = []
    numbers = {}
    for pos, name in _FILES.items():
        for line in _lines(folder / f"data.{name}"):
            numbers[pos, line[:8]] = len(records)
            records.append(_record(line))
    numbers |= {("s", offset): number for (pos, offset), number in numbers.items() if pos == "a"}

    licence = "\n".join(_LICENCE_LINE.findall((folder / "data.adv").read_text(encoding="utf-8")))
    version = re.search(r"WordNet (\d[\w.]*) Copyright", licence)
    source = SourceWordNet(f"WordNet {version[1]}" if version else "WordNet", notice=licence)
    order = {}
    for pos, name in _FILES.items():
        for fields in map(str.split, _lines(folder / f"index.{name}")):
            for rank, offset in enumerate(fields[-int(fields[2]) :]):
                order[fields[0], numbers[pos, offset]] = rank
        for form, *lemmas in map(str.split, _lines(folder / f"{name}.exc")):
            source.exceptions += [(form.replace("_", " "), lemma.replace("_", " "), pos) for lemma in lemmas]

    tags = _tag_counts(folder)
    for number, record in enumerate(records):
        source.synsets.append(Synset(record.kind.replace("s", "a"), record.lexfile, *_split_gloss(record.gloss)))
        head = ":"
        for symbol, offset, pos, ends in record.pointers:
            if relation := _POINTERS.get(symbol):
                target = numbers[pos, offset]
                others, words = records[target].words, None
                if symbol == "!" and ends != "0000":
                    pair = record.words[int(ends[:2], 16) - 1][0], others[int(ends[2:], 16) - 1][0]
                    words = pair[0].replace("_", " "), pair[1].replace("_", " ")
                if symbol == "&" and record.kind == "s":
                    head = f"{others[0][0].lower()}:{others[0][1]:02}"
                source.links.append(Link(relation, number, target, words))
        for spelling, lex_id in record.words:
            lemma = spelling.lower()
            key = f"{lemma}%{'nvars'.index(record.kind) + 1}:{record.lexfile:02}:{lex_id:02}:{head}"
            source.senses.append(
                SourceSense(spelling.replace("_", " "), number, key, tags.get(key, 0), order[lemma, number])
            )
    return source


def _lines(file: Traversable) -> Iterator[str]:
    """The lines of a file, without its licence, which is indented."""
    return (line for line in file.read_text(encoding="utf-8").splitlines() if line and line[0] != " ")


def _record(line: str) -> _Record:
    data, _, gloss = line.partition("|")
    fields = _MARKER.sub("", data).split()
    end = 4 + 2 * int(fields[3], 16)
    words = [(fields[at], int(fields[at + 1], 16)) for at in range(4, end, 2)]
    pointers = [fields[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
    return _Record(fields[2], int(fields[1]), words, pointers, gloss.strip())


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples."""
    first = _FIRST_EXAMPLE.search(gloss)
    if not first:
        return gloss.rstrip("; "), []
    examples = re.findall(r'"([^"]*)(?:"|$)', gloss[first.end() - 1 :])
    return gloss[: first.start()].rstrip("; "), [text for example in examples if (text := example.strip("; "))]


def _tag_counts(folder: Traversable) -> dict[str, int]:
    """Both files give a sense key first and its count last. Debian ships the first in a package of its own."""
    for file in (folder / "index.sense", folder / "cntlist.rev"):
        if file.is_file():
            return {fields[0]: int(fields[-1]) for fields in (_MARKER.sub("", line).split() for line in _lines(file))}
    return {}
