"""What sort of thing a term is."""

from enum import IntFlag


class Kind(IntFlag):
    MARK = 1
    """Punctuation, a symbol or a break."""
    NUMBER = 2
    STOP = 4
    """A function word."""
    NAME = 8
    """A common word's twin with capitals, counted apart: Bush beside bush, TOAST beside toast."""
    PHRASE = 16
    EMPTY = MARK | NUMBER | STOP
    """No content word."""
