"""Puts a substitute into a text."""

import re

from glossator.english.inflection import article

_ARTICLE = re.compile(r"""(?<![\w'’./-])(an?)\s+["'“‘(*_]*\Z""", re.IGNORECASE)
_LABEL = re.compile(r"[^\W\d_],?\s+\Z")
_REACH = 40


class Gap:
    """A text without some of its characters."""

    def __init__(self, before: str, after: str, english: bool = True) -> None:
        self._before, self._after = before, after
        found = _ARTICLE.search(before, max(len(before) - _REACH, 0)) if english else None
        # In "vitamin A levels", that is no article.
        if found and found[1] == "A" and (lead := before[: found.start()][-_REACH:]) and not lead.isupper():
            found = None if _LABEL.search(lead) else found
        self._article = found

    def filled(self, word: str) -> str:
        """With "a" or "an" in front of the word made to agree with it."""
        found, before = self._article, self._before
        if not found:
            return before + word + self._after
        shouted = found[1].isupper() and word.isupper()
        mended = found[1][0] + article(word, shouted)[1:].replace("n", "N" if shouted else "n")
        return before[: found.start()] + mended + before[found.end(1) :] + word + self._after
