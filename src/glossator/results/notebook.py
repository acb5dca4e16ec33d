"""Results as HTML for notebooks. All text passes through `_text`, which escapes it."""

from collections.abc import Sequence
from html import escape
from typing import Any

from glossator.results.record import Record

_MOST_ITEMS, _MOST_CHARACTERS = 30, 600
_CELL = 'style="text-align:left;vertical-align:top"'


def html_of(result: Record) -> str:
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{_record(result)}</div>'


def _record(result: Record) -> str:
    """The short fields in one table, and after it a table for each list of results: the first open, the rest folded."""
    shown = {name: value for name, value in vars(result).items() if not _is_empty(value)}
    lists = {name: value for name, value in shown.items() if _is_list(value)}
    rows = [_row([name], "th") + _row([value], "td") for name, value in shown.items() if name not in lists]
    parts = [f"<b>{_text(type(result).__name__)}</b>", _table(rows)]
    for place, (name, items) in enumerate(lists.items()):
        summary = f"<summary>{_text(name)} ({len(items):,})</summary>"
        parts.append(f"<details{'' if place else ' open'}>{summary}{_listing(items)}</details>")
    return "".join(parts)


def _listing(items: Sequence[Record]) -> str:
    shown = [vars(item) for item in items[:_MOST_ITEMS]]
    if items[0]._fills_row:
        rows = [_row([item], "td") for item in items[:_MOST_ITEMS]]
    else:
        names = [name for name in shown[0] if not all(_is_empty(item[name]) for item in shown)]
        rows = [_row(names, "th"), *(_row([item[name] for name in names], "td") for item in shown)]
    more = len(items) - len(shown)
    return _table(rows) + (f"<p>and {more:,} more: see <code>to_frame()</code></p>" if more else "")


def _table(rows: list[str]) -> str:
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _row(values: Sequence[Any], tag: str) -> str:
    return "".join(f"<{tag} {_CELL}>{_brief(value)}</{tag}>" for value in values)


def _brief(value: Any) -> str:
    match value:
        case None:
            return ""
        case Record() if cell := value._cell_html(_brief):
            return cell
        case Record():
            return " · ".join(_brief(item) for item in dict.fromkeys(vars(value).values()) if not _is_empty(item))
        case dict():
            return ", ".join(f"{_text(name)} {_brief(item)}" for name, item in value.items())
        case tuple() | list():
            parts = [*map(_brief, value[:_MOST_ITEMS]), *["…"] * (len(value) > _MOST_ITEMS)]
            return ("<br>" if _is_list(value) else ", ").join(parts)
        case float():
            return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    return _text(str(value))


def _text(text: str) -> str:
    cut = text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"
    return escape(cut.encode(errors="replace").decode())  # a notebook cannot be saved with a lone surrogate


def _is_list(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Record)


def _is_empty(value: Any) -> bool:
    return value is None or value in ((), [], {})
