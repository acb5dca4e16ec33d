"""Character clean-up, applied alike to documents and to the terms asked about."""

import re
import unicodedata

CONTROLS = bytes([*range(9), *range(14, 32), 127])
"""The ASCII control characters that are dropped. The others are white space."""
SPACES = b"\t\v\f"

_REPLACEMENTS = {
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufffd", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĲĳ"},
    "\xad\n": "-\n",  # a soft hyphen shows at the end of a line
}
_INVISIBLE = "\x80-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ufffe\uffff\ud800-\udfff"
_ODD = re.compile(f"[{''.join(key for key in _REPLACEMENTS if len(key) == 1)}{_INVISIBLE}](?:(?<=\xad)\n)?")
_CONTROL = re.compile(f"[{(CONTROLS + SPACES).decode()}](?:(?<=\x1b)\\[[0-9;]*[mK])?")  # with a terminal's colours
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Give one spelling to text that looks the same: NFC, straight quotes, plain spaces, nothing invisible.

    Every kind of line ending becomes a line feed, the only control character left.
    """
    return respell(_CONTROL.sub(lambda match: " " if match[0].encode() in SPACES else "", unify_lines(text)))


def unify_lines(text: str) -> str:
    """End every line with a line feed alone."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def respell(text: str) -> str:
    """The part of `clean` that concerns characters beyond ASCII. It leaves the marks of `prose` alone."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ODD.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text))


def one_line(text: str) -> str:
    """Without line breaks, control characters, or those that reorder text."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
