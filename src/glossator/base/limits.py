"""How large a query may be. Each limit is far above what a person types."""

from numbers import Integral

from glossator.base.errors import InputError

LONGEST_TERM = 1000
LONGEST_TEXT = 1_000_000
"""In characters."""
MOST_ITEMS = 1000
"""Context sentences for one term, or options to choose from."""


def check_text(text: object, what: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string, not {type(text).__name__}")
    if len(text) > longest:
        raise InputError(f"{what} has {len(text):,} characters, and the limit is {longest:,}; give less at a time")
    return text


def check_texts(texts: object, what: str, longest: int) -> tuple[str, ...]:
    """One string stands for a list of one."""
    if not isinstance(texts, str | list | tuple):
        raise InputError(f"{what} must be a list of strings, not {type(texts).__name__}")
    items = [texts] if isinstance(texts, str) else texts
    if len(items) > MOST_ITEMS:
        raise InputError(f"there are {len(items):,} {what}, and the limit is {MOST_ITEMS:,}; give fewer")
    return tuple(check_text(item, f"each of the {what}", longest) for item in items)


def check_pos(pos: object) -> None:
    if pos is not None and pos not in ("n", "v", "a", "r"):
        raise InputError(f"{pos!r} is no part of speech; use n, v, a or r")


def check_count(count: object, what: str) -> None:
    if not isinstance(count, Integral) or int(count) < 1:
        raise InputError(f"{what} is {count!r}; give a whole number from 1 up")
