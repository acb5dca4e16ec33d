"""The word that a question is about."""

import re
from dataclasses import dataclass
from typing import Self

from glossator.base.errors import InputError
from glossator.base.limits import LONGEST_TERM, check_pos, check_text

MARKED = re.compile(r"(?<![\w\]])\[([^\W\d_][\w'’.+#/ -]*)\](?!\()")
"""A word or phrase in square brackets; not a[i], [12] or a Markdown link."""


@dataclass(frozen=True)
class Target:
    """The word or phrase `text[start:end]`. Its part of speech and lemma are inferred unless given."""

    text: str
    start: int
    end: int
    pos: str | None = None
    lemma: str | None = None

    def __post_init__(self) -> None:
        size = len(check_text(self.text, "the text"))
        if not (type(self.start) is type(self.end) is int and 0 <= self.start < self.end <= size):
            raise InputError(
                f"start {self.start!r} and end {self.end!r} mark nothing in a text of {size:,} characters; "
                "give whole numbers, counting characters from 0"
            )
        if check_text(self.word, "the target", LONGEST_TERM).isspace():
            raise InputError(f"there is only white space from {self.start} to {self.end}; mark a word")
        check_pos(self.pos)
        if self.lemma is not None:
            check_text(self.lemma, "the lemma", LONGEST_TERM)

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @classmethod
    def of(cls, text: str, start: int | None, end: int | None, pos: str | None = None) -> Self:
        """From offsets, or without them from a text with one [marked] word, whose brackets are dropped."""
        if start is not None or end is not None:
            return cls(text, start, end, pos)  # type: ignore[arg-type]
        marks = list(MARKED.finditer(check_text(text, "the text")))
        if len(marks) != 1:
            raise InputError(f"the text has {len(marks)} marked words; put one in [brackets], or give start and end")
        start, end = marks[0].span()
        return cls(text[:start] + marks[0][1] + text[end:], start, end - 2, pos)
