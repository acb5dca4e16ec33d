"""Words broken at the end of a line."""

import re
from collections import Counter

_BREAK = re.compile(rb"-(?<=[0-9A-Za-z\x80-\xff]-) *\n *([0-9A-Za-z\x80-\xff]+)([^\s\x1e]*) ?")
_WORD_BYTES = bytes(byte if chr(byte).isalnum() or byte == 45 or byte > 127 else 32 for byte in range(256)).lower()
_SUSPENDED = {b"and", b"or", b"to"}
_COMPOUND_STARTS = set(b"well self non half cross ill ex so high low long short two three four five read user".split())
_COMPOUND_ENDS = set(b"based specific known like level only free related defined wide bit style aware".split())
_ENDINGS = set(b"able age ally ant ate ed er ers ing ion ions ity less ly ment ness tion".split())


def rejoin(data: bytes) -> bytes:
    """Move the second half of each broken word up a line, with or without the hyphen as the other words suggest."""
    if not _BREAK.search(data):
        return data
    words = Counter(_BREAK.sub(b"-- ", data).translate(_WORD_BYTES).split())

    def mend(match: re.Match[bytes]) -> bytes:
        left = data[max(0, match.start() - 40) : match.start()].translate(_WORD_BYTES).split()[-1]
        right, rest = match.groups()
        if right in _SUSPENDED and not rest and not words[left + right]:  # "pre- and post-"
            return match[0]
        is_name = right[:1].isupper() and not data[match.start() - 1 : match.start()].isupper()
        keep = is_name or _is_compound(left, right.lower(), rest.startswith(b"-"), words)
        return (b"-" if keep else b"") + right + rest + b"\n"

    return _BREAK.sub(mend, data)


def _is_compound(left: bytes, right: bytes, goes_on: bool, words: Counter[bytes]) -> bool:
    joined, hyphenated = words[left + right], words[left + b"-" + right]
    if joined or hyphenated:
        return hyphenated > joined
    if left[-1:].isdigit() or right[:1].isdigit() or len(left) == 1:
        return True
    if right in _ENDINGS:
        return False
    if b"-" in left or goes_on or left in _COMPOUND_STARTS or right in _COMPOUND_ENDS:
        return True
    return min(len(left), len(right)) > 2 and words[left] > 0 and words[right] > 0
