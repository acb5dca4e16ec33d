"""Which spellings are one term."""

import re

from glossator.text.clean import clean

_JOINS = re.compile(r"[\s/\-‐‑–]+")
_BRITISH = re.compile(r"(?<=\w\w\w[iy])s(?=(?:e|ed|er|ing|ation)s?\b)")


def key_of(term: str) -> str:
    """The same for spellings that differ in case, spaces, hyphens or -ise and -ize."""
    return _JOINS.sub("", _BRITISH.sub("z", clean(term).casefold()))
