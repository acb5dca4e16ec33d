"""Puts a substitute into a text."""

import re

from glossator.english.inflection import article
from glossator.grammar.uses import UNREAD, Use

_REACH = 600  # characters, which a link's tag may take
_ARTICLE = re.compile(
    rf"""(?<![\w'’./<-])(an?)(?:{UNREAD.pattern}|[*_])*\s(?:{UNREAD.pattern}|[\s"'“‘(*_`\[])*\Z""", re.I
)
_MAY_HIDE_ARTICLE = re.compile(r"(?:\ban?\s|\W\W|[^\w\s])\Z", re.I)
_LABEL = re.compile(r"[^\W\d_],?\s+\Z")
_POSSESSIVE = re.compile(r"(['’])(s\b)?(?!\w)", re.I)
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘](?:[^'’]|\b['’]\b)*\Z")
_LOOSE = re.compile(r" (?=[,.;:?!)]|n't|'(?:s|re|ve|ll|d|m)\b)|(?<=\() ")  # spaces that a tokeniser left


class Gap:
    """A text without some of its characters, which were a plural noun if `is_plural`."""

    def __init__(self, before: str, after: str, english: bool = True, is_plural: bool = False) -> None:
        self._before, self._after = before, after
        self._article = _article(before) if english else None
        self._possessive = _POSSESSIVE.match(after) if english else None
        is_bare = self._possessive and not self._possessive[2]
        if is_bare and (not is_plural or _OPEN_QUOTE.search(before[-_REACH:])):  # it closes a quotation
            self._possessive = None
        self._is_plural = is_plural

    def filled(self, word: str) -> str:
        """With "a" or "an" in front of the word, and a possessive after it, made to agree with it."""
        return self.agreed_before(word) + word + self.agreed_after(word)

    def agreed_before(self, word: str) -> str:
        found, before = self._article, self._before
        if not found:
            return before
        shouted = found[1].isupper() and word.isupper()
        ending = article(word, shouted)[1:]
        return before[: found.start() + 1] + (ending.upper() if shouted else ending) + before[found.end(1) :]

    def agreed_after(self, word: str) -> str:
        found = self._possessive
        if not found:
            return self._after
        return possessive(word, found[1], self._is_plural) + self._after[found.end() :]


def possessive(word: str, apostrophe: str, is_plural: bool) -> str:
    """The ending that makes a word possessive."""
    if is_plural and word[-1] in "sS":
        return apostrophe
    return apostrophe + ("S" if word.isupper() else "s")


def _article(before: str) -> re.Match[str] | None:
    if not _MAY_HIDE_ARTICLE.search(before[-4:]):
        return None
    found = _ARTICLE.search(before, max(len(before) - _REACH, 0))
    if found and found[1] == "A":
        lead = before[max(found.start() - 40, 0) : found.start()]
        if _LABEL.search(lead) and not lead.isupper():  # "vitamin A levels"
            return None
    return found


def is_plural(use: Use) -> bool:
    return use.pos == "n" and use.inflection == "s"


def excerpt(use: Use, words: int) -> tuple[str, str, str]:
    """For a pretrained model: so many words of the sentence before the target, the target, and as many after it."""
    before, after = (UNREAD.sub("", side) for side in use.sides)
    before = " ".join(before.rsplit(" ", words + 1)[-words - 1 :])
    after = " ".join(after.split(" ", words + 1)[: words + 1])
    return _LOOSE.sub("", before), use.target.word, _LOOSE.sub("", after)
