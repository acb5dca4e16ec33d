"""What no model should hold, in whatever format it comes: our own output, and private keys."""

import re

from glossator.text.prose import SIGNATURE

_TOP = 2000
_OURS = re.compile(
    SIGNATURE.encode() + rb'|Exported[ _]by[ _]Glossator|"generator": ?"Glossator"|name="generator" content="Glossator"'
    rb"|\A\W?term\W+kind\W+variants\W+expansion\W"  # also as a spreadsheet saves it again
)
_KEY = re.compile(rb"PRIVATE KEY(?: BLOCK)? ?-----?(?:(?!----).){0,20000}+", re.S)
_BASE64 = re.compile(rb"(\\u\w{4}|\\.)|[A-Za-z0-9+/]{16,}=*|[A-Za-z0-9+/]+=+")  # JSON's escapes must stay whole


def is_our_own(start: bytes) -> bool:
    """A glossary or an export is no evidence for the next one."""
    return _OURS.search(start[:_TOP]) is not None


def without_keys(text: bytes) -> bytes:
    """Blank out the body of each private key in PEM's armour."""
    if b"PRIVATE KEY" not in text:
        return text
    return _KEY.sub(lambda key: _BASE64.sub(lambda run: run[1] or b" ", key[0]), text)
