"""Which spellings are one term, and which characters a glossary never writes."""

import re

from glossator.text.clean import clean

_JOINS = re.compile(r"[\s/\-‐‑–]+")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BRITISH = re.compile(r"(?<=\w\w\w[iy])s(?=(?:e|ed|er|ing|ation)s?\b)")


def key_of(term: str) -> str:
    """The same for spellings that differ in case, spaces, hyphens or -ise and -ize."""
    return _JOINS.sub("", _BRITISH.sub("z", clean(term).casefold()))


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())
