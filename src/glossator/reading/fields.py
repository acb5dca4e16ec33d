"""Which field of a table holds its text. In doubt, the user is asked."""

from collections.abc import Iterable, Mapping, Sequence

from glossator.base.errors import InputError
from glossator.reading.rows import folded

USUAL = ("text", "content", "contents", "body", "document", "abstract", "sentence")
SAMPLE = 200
"""Rows that are looked at."""
_SENTENCE = 8  # words


def choose(fields: Mapping[str, Sequence[object]], text_field: str | None) -> str:
    """`fields` has each field's values in the first rows."""
    strings = [name for name, values in fields.items() if any(isinstance(value, str) for value in values)]
    by_name = {folded(name): name for name in reversed(list(fields))}
    if text_field is not None:
        if folded(text_field) in by_name:
            return by_name[folded(text_field)]
        raise in_doubt(f"it has no field named {text_field!r}", fields)
    words = {name: [count for value in values if (count := words_in(value))] for name, values in fields.items()}
    for name in [by_name[usual] for usual in USUAL if usual in by_name] or (strings if len(strings) == 1 else []):
        if name in strings and words[name] and (folded(name) == "text" or _is_the_prose(name, words)):
            return name
    if "text" in by_name and not any(map(_is_worded, words.values())):
        return by_name["text"]  # empty so far, like all the others
    raise in_doubt("it is unclear which field holds its text", fields)


def _is_the_prose(name: str, words: dict[str, list[int]]) -> bool:
    """As opposed to identifiers, or to titles beside a longer field."""
    own = words[name]
    rivals = [counts for other, counts in words.items() if other != name and sum(counts) > 2 * sum(own)]
    return _is_worded(own) and (not rivals or (sum(own) >= _SENTENCE * len(own) and folded(name) in USUAL))


def _is_worded(counts: list[int]) -> bool:
    return 4 * sum(count > 1 for count in counts) >= len(counts) > 0


def words_in(value: object) -> int:
    """Roughly, and at any depth of a JSON value."""
    if isinstance(value, dict | list):
        return sum(map(words_in, value.values() if isinstance(value, dict) else value))
    if not isinstance(value, str):
        return 0
    start = value[:2000]
    spaced = sum(any(map(str.isalpha, token)) for token in start.split())
    return max(spaced, sum(char > "\u2e7f" for char in start) // 2)  # Chinese and Japanese have no spaces


def in_doubt(cause: str, fields: Iterable[str]) -> InputError:
    shown = ", ".join([repr(field[:40]) for field in fields][:12]) or "none"
    return InputError(f"{cause} (found: {shown}); use --text-field")
