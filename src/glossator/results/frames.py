"""Results as pandas DataFrames. The columns follow from the results' types, so they do not vary with the answers."""

from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

from glossator.base.errors import InputError, require
from glossator.results.record import Record

if TYPE_CHECKING:
    from pandas import DataFrame

_Row = dict[str, Any]


@dataclass(frozen=True)
class _Field:
    name: str
    kind: type[Record] | None  # of the result or results that it holds
    is_list: bool
    required: bool


def to_frame(results: Record | Iterable[Record], of: str | None = None) -> "DataFrame":
    """A row for each sense, substitute, entry or the like, or else for each item of the field named by `of`.

    The fields of what holds an item are repeated beside it. A result with no items keeps one row.
    """
    pandas = require("pandas", "pandas")
    given = list(results) if isinstance(results, Iterable) else [results]
    if not all(isinstance(result, Record) for result in given):
        raise InputError("to_frame takes what a model's methods return; give a result or a list of results")
    return pandas.DataFrame([row for result in given for row in _rows(type(result), result, "", of)])


@cache
def _fields(kind: type) -> list[_Field]:
    found, hints = [], get_type_hints(kind)
    for field in fields(kind):
        hint = hints[field.name]
        held = next((t for t in (hint, *get_args(hint)) if isinstance(t, type) and issubclass(t, Record)), None)
        found.append(_Field(field.name, held, bool(held) and get_origin(hint) is tuple, field.default is MISSING))
    return found


def _rows(kind: type, result: Record | None, prefix: str, of: str | None) -> Iterator[_Row]:
    lists = [field for field in _fields(kind) if field.is_list]
    # A list that a result cannot be without is its answer; the others are evidence.
    main = next((field for field in lists if (field.name == of if of else field.required)), None)
    if of and not main:
        names = ", ".join(field.name for field in lists)
        raise InputError(
            f"{kind.__name__} has no list {of!r}; " + (f"use one of: {names}" if names else "leave it out")
        )
    own = _cells(kind, result, prefix, with_lists=main is None)
    if main is None or main.kind is None:
        yield own
        return
    inner = main.kind.__name__.lower() + "_"
    for rank, item in enumerate(getattr(result, main.name, ()) or [None], 1):
        for row in _rows(main.kind, item, inner, None):
            yield {**own, f"{inner}rank": item and rank, **row}


def _cells(kind: type, result: Record | None, prefix: str, with_lists: bool) -> _Row:
    cells: _Row = {}
    for field in _fields(kind):
        value = getattr(result, field.name, None)
        if field.kind and not field.is_list:
            cells |= _cells(field.kind, value, f"{prefix}{field.name}_", with_lists)
        elif not field.is_list:
            cells[prefix + field.name] = value
        elif with_lists:
            cells[prefix + field.name] = value and tuple(item.to_dict() for item in value)
    return cells
