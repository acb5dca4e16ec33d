"""Reads SemCor (Miller et al. 1993), in the XML form that NLTK's data has."""

import re
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from glossator.grammar.target import Target

_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_KEY_POS = dict(zip("12345", "nvara", strict=True))
_GLUED = re.compile(r"[.,;:?!)%]+|'s|n't|'(?:re|ve|ll|d|m)?")


@dataclass(frozen=True)
class Tagged:
    target: Target
    key: str | None
    document: int


def read(folder: Path) -> list[Tagged]:
    """Every noun, verb, adjective and adverb of the two parts in which all of them have senses."""
    files = sorted(folder.glob("brown[12]/tagfiles/*.xml"))
    if not files:
        raise SystemExit(f"{folder} has no brown1/tagfiles; give the folder corpora/semcor of NLTK's data")
    words = []
    for document, file in enumerate(files):
        for sentence in etree.parse(file, etree.XMLParser(recover=True)).iter("s"):
            text, found = "", []
            for token in sentence:
                word = re.sub("``|''", '"', (token.text or "").replace("_", " "))
                text += word if not text or _GLUED.fullmatch(word) else " " + word
                sense = "" if token.get("pn") else token.get("lexsn", "").split(";")[0]
                pos = _KEY_POS.get(sense[:1]) or _POS.get(token.get("pos", "")[:2])
                if pos and word.strip():
                    lemma = token.get("lemma") if sense else None
                    found.append((len(text) - len(word), len(text), pos, lemma, lemma and f"{lemma}%{sense}"))
            words += [Tagged(Target(text, *fields), key, document) for *fields, key in found]
    return words
