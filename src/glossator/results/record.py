"""What JSON, DataFrames and notebooks need to know of a result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

Show = Callable[[Any], str]
"""Turns a field's value into escaped HTML."""


@dataclass(frozen=True)
class Record:
    _fills_row: ClassVar[bool] = False  # in a notebook's table, as one cell and not a column for each field

    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        return {name: _plain(value) for name, value in vars(self).items()}

    def _cell_html(self, show: Show) -> str | None:
        """For a cell of a notebook's table. None stands for its fields, one after another."""
        return None


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value) if not value or isinstance(value[0], str) else [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value
