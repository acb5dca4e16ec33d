"""The one tokeniser, for building and for queries.

It reads a text's *shape*: ASCII stands for itself, and any other character for its class. The shape has one entry for
each byte of the UTF-8 that a document would hold, so that queries and documents are split alike.
"""

import unicodedata
from dataclasses import dataclass

import numpy as np

from glossator.base.kernels import Kernel
from glossator.base.tables import Array
from glossator.text import prose
from glossator.text.clean import clean

LONGEST_TOKEN = 200
LONGEST_SENTENCE = 300
"""In bytes and in tokens. Longer tokens and sentences are cut into several."""

GLUED, OPENS_SENTENCE = 1, 2

_LOWER, _UPPER, _TAIL, _SYMBOL, _IDEOGRAPH = range(128, 133)  # a tail belongs to the character before it
_SPACE, _DOT, _HYPHEN, _APOSTROPHE, _SLASH, _COLON, _COMMA, _AMPERSAND, _AT, _PLUS, _HASH, _S = b" .-'/:,&@+#s"
_PARAGRAPH, _CODE, _EMPHASIS = map(ord, (prose.PARAGRAPH, prose.CODE, prose.EMPHASIS))


def _members(characters: str, *classes: int) -> Array:
    table = np.zeros(256, np.bool_)
    table[[*characters.encode(), *classes]] = True
    return table


_SMALL = _members("abcdefghijklmnopqrstuvwxyz", _LOWER)
_CAPITAL = _members("ABCDEFGHIJKLMNOPQRSTUVWXYZ", _UPPER)
_DIGIT = _members("0123456789")
_INSIDE = _SMALL | _CAPITAL | _DIGIT | _members("_", _TAIL)
_STOPS, _CLOSERS, _ENDS_ADDRESS = _members(".?!"), _members("\"')]"), _members('"<>`')
_TRAILS_ADDRESS = _STOPS | _CLOSERS | _members(",;:")
_ABBREVIATED = (
    "Mr Mrs Ms Dr Prof St Mt Jr Sr Inc Ltd Co Corp Gen Col Lt Capt Sgt Rev Hon Fig Figs Eq Vol Jan Feb Aug Sept Oct "
    "Nov Dec etc vs cf al approx viz resp pp"
)
_ABBREVIATIONS = np.array(sorted(int.from_bytes(word.encode()) for word in _ABBREVIATED.split()))


@dataclass(frozen=True, slots=True)
class Token:
    """`text` is the cleaned form of `source[start:end]`, as the lexicon would hold it."""

    text: str
    start: int
    end: int
    opens_sentence: bool


def tokenize(text: str) -> list[Token]:
    """The tokens of a query, with offsets in characters."""
    shape, plain = np.frombuffer(text.translate(_SHAPES).encode("latin-1"), np.uint8), text.isascii()
    columns = split.sized(len(shape), shape)
    if not plain:
        places = np.cumsum([0, *(len(_SHAPES[code]) for code in map(ord, text))])
        columns = places.searchsorted(columns[0]), places.searchsorted(columns[1]), columns[2]
    starts, ends, flags = (column.tolist() for column in columns)
    return [
        Token(text[start:end] if plain else clean(text[start:end]), start, end, flag >= OPENS_SENTENCE)
        for start, end, flag in zip(starts, ends, flags, strict=True)
    ]


def is_word(token: str) -> bool:
    """Whether a token is a word or number, as opposed to punctuation."""
    return token.isalpha() or any(map(str.isalnum, token))


def shape_of(data: Array) -> Array:
    """The shape of valid UTF-8."""
    shape = data.copy()
    places, codes = _wide_characters(shape)
    met, which = np.unique(codes, return_inverse=True)
    shape[places] = np.array([ord(_SHAPES[code][0]) for code in met.tolist()], np.uint8)[which]
    return shape


def _class_of(character: str) -> int:
    if character.isascii():
        return ord(character)
    if character == "\u2029":
        return _PARAGRAPH
    cleaned, category = clean(character), unicodedata.category(character)
    if len(cleaned) == 1 and cleaned.isascii():
        return ord(cleaned)
    if category[0] == "M" or category == "Cf" or (not cleaned and category != "Cc"):
        return _TAIL
    if category[0] == "Z" or category == "Cc":
        return _SPACE
    if category[0] not in "LN":
        return _SYMBOL
    if "\u3040" <= character <= "\u9fff":
        return _IDEOGRAPH
    return _UPPER if category in ("Lu", "Lt") else _LOWER


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        first = _class_of(chr(code))
        tails = len(chr(code).encode(errors="surrogatepass")) - 1 if first >= _LOWER else 0
        return self.setdefault(code, chr(first) + chr(_TAIL) * tails)


_SHAPES = _Shapes()


@Kernel
def _wide_characters(data: Array) -> tuple[Array, Array]:
    """Where each character of several bytes starts, and its code point. Its other bytes become tails."""
    count = 0
    for byte in data:
        count += byte >= 0xC0
    places, codes = np.empty(count, np.int64), np.empty(count, np.int64)
    at = 0
    for found in range(count):
        while data[at] < 0xC0:
            at += 1
        tails = 1 + (data[at] >= 0xE0) + (data[at] >= 0xF0)
        code = data[at] & (0x3F >> tails)
        for tail in range(at + 1, at + 1 + tails):
            code = code << 6 | data[tail] & 0x3F
            data[tail] = _TAIL
        places[found], codes[found] = at, code
        at += 1
    return places, codes


@Kernel
def split(shape: Array) -> tuple[Array, Array, Array]:
    """Each token's start, end and flags."""
    size = len(shape)
    starts, ends, flags = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.uint8)
    count = at = length = 0
    glued, stopped, fresh = False, False, True
    while at < size:
        first = shape[at]
        if first <= _SPACE or first == _TAIL:
            fresh = fresh or first == _PARAGRAPH
            glued = glued and (first in (_CODE, _EMPHASIS))
            at += 1
            continue
        limit = min(size, at + LONGEST_TOKEN)
        end = at + 1
        if _INSIDE[first]:
            while end < limit and _INSIDE[shape[end]]:
                end += 1
            if end < limit and shape[end] > _SPACE:
                end = _word_end(shape, at, end, limit)
        else:
            end = _symbol_end(shape, at, limit, glued)
        while end < size and shape[end] == _TAIL:
            end += 1
        if fresh or length == LONGEST_SENTENCE or (stopped and not glued and not _SMALL[first]):
            flags[count], length = OPENS_SENTENCE + glued, 0
        else:
            flags[count] = glued
        if _STOPS[first]:  # but not the dot of an initial
            stopped = not (glued and ends[count - 1] - starts[count - 1] == 1 and _CAPITAL[shape[at - 1]])
        else:
            stopped = stopped and glued and _CLOSERS[first]
        starts[count], ends[count] = at, end
        count, length, at, glued, fresh = count + 1, length + 1, end, True, False
        if at < size and shape[at] == _SPACE:
            at, glued = at + 1, False
    return starts[:count], ends[:count], flags[:count]


@Kernel
def _word_end(shape: Array, start: int, end: int, limit: int) -> int:
    """Carry a word on over the marks that belong inside it or at its end."""
    part, dotted, short_parts = start, False, True
    while end + 1 < limit:
        before, mark, after = shape[end - 1], shape[end], shape[end + 1]
        beyond = shape[end + 2] if end + 2 < limit else _SPACE
        if mark == _COLON and after == _SLASH and beyond == _SLASH:
            return _address_end(shape, end + 3, limit)
        joins = _INSIDE[after] and (
            mark in (_HYPHEN, _AT)
            or (mark == _APOSTROPHE and (after != _S or _INSIDE[beyond]))
            or (mark == _DOT and not (_SMALL[before] and end - part > 2 and _CAPITAL[after] and _SMALL[beyond]))
            or (mark in (_COMMA, _COLON) and _DIGIT[before] and _DIGIT[after])
            or (mark == _AMPERSAND and _CAPITAL[before] and _CAPITAL[after])
            or (mark == _SLASH and end - start == 1 and not _INSIDE[beyond])
        )
        if not joins:
            break
        dotted, short_parts = mark == _DOT, short_parts and end - part <= 2 and not _DIGIT[before]
        part = end = end + 1
        while end < limit and _INSIDE[shape[end]]:
            end += 1
    if end == limit or _DIGIT[shape[end - 1]]:
        return end
    mark, after = shape[end], shape[end + 1] if end + 1 < limit else _SPACE
    if mark == _PLUS and after == _PLUS:
        while end + 2 < limit and _DIGIT[shape[end + 2]]:
            end += 1
        return end + 2
    if mark == _HASH and end - start == 1 and not _INSIDE[after]:
        return end + 1
    if mark == _DOT and after != _DOT and end - start <= 7:
        letters = 0
        for at in range(start, end):
            letters = letters << 8 | int(shape[at])
        if dotted and short_parts and end - part == 1:
            return end + 1
        for abbreviation in _ABBREVIATIONS:
            if abbreviation == letters:
                return end + 1
    return end


@Kernel
def _symbol_end(shape: Array, start: int, limit: int, glued: bool) -> int:
    """The end of a possessive, a path, or a run of one mark."""
    first, end = shape[start], start + 1
    if end < limit:
        if first == _APOSTROPHE and glued and shape[end] == _S and not (end + 1 < limit and _INSIDE[shape[end + 1]]):
            return end + 1
        if first == _SLASH and not glued and _SMALL[shape[end]]:
            return _address_end(shape, end, limit)
    while end < limit and shape[end] == first and first < _LOWER and not _CLOSERS[first]:
        end += 1
    return end


@Kernel
def _address_end(shape: Array, start: int, limit: int) -> int:
    end = start
    while end < limit and shape[end] > _SPACE and not _ENDS_ADDRESS[shape[end]]:
        end += 1
    while end > start and _TRAILS_ADDRESS[shape[end - 1]]:
        end -= 1
    return end
