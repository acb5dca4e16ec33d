"""JSON Lines, CSV and Parquet: one text a row. A row's number serves as its line number."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat

from glossator.base.errors import InputError, require
from glossator.reading import plain
from glossator.reading.decoding import to_utf8
from glossator.reading.paragraphs import bounded
from glossator.reading.small import HEADER_ROWS, find_header
from glossator.reading.source import Source, kind_of
from glossator.reading.streams import CHUNK, MAX_WHOLE, check_expansion, chunks, open_raw, whole

_USUAL_FIELDS = ("text", "content", "contents", "body", "document", "abstract", "sentence")
_STRING_TYPE = re.compile(r"(dictionary<values=)?(large_)?string")


def read(source: Source, form: str, text_field: str | None) -> Iterator[bytes]:
    batch: list[bytes] = []
    size = 0
    for text in {"jsonl": _json_lines, "csv": _csv, "parquet": _parquet}[form](source, text_field):
        batch.append(_on_one_line(text))
        size += len(text) + 1
        if size > CHUNK:
            yield from bounded(b"".join(batch))
            batch, size = [], 0
    if batch:
        yield from bounded(b"".join(batch))


def _on_one_line(text: str) -> bytes:
    prose = plain.paragraphs(plain.clean_utf8(text.encode(errors="ignore")))
    return prose.replace(b"\n", b" ") + b"\n"


def _choose(fields: Sequence[str], text_field: str | None) -> str:
    """Pick among the fields that hold strings."""
    by_name = {field.strip().casefold(): field for field in fields}
    for name in _wanted(text_field):
        if name in by_name:
            return by_name[name]
    if len(fields) == 1 and text_field is None:
        return fields[0]
    raise _no_field(fields, text_field)


def _wanted(text_field: str | None) -> Sequence[str]:
    return _USUAL_FIELDS if text_field is None else [text_field.strip().casefold()]


def _no_field(fields: Sequence[str], text_field: str | None) -> InputError:
    shown = ", ".join(repr(field[:40]) for field in fields[:12]) or "none"
    return InputError(f"it has no field of text named {text_field or 'text'!r} (found: {shown}); use --text-field")


def _lines(source: Source) -> Iterator[str]:
    """The lines, with their endings, of whichever kind."""
    held: list[bytes] = []
    for chunk in to_utf8(chunks(source)):
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        if end:
            yield from io.StringIO(b"".join([*held, chunk[:end]]).decode(errors="replace"), newline="")
            held = []
        held.append(chunk[end:])
        if len(held) * CHUNK > MAX_WHOLE:
            raise InputError(f"a row is over {MAX_WHOLE >> 20} MB; split it")
    yield from io.StringIO(b"".join(held).decode(errors="replace"), newline="")


def _json_lines(source: Source, text_field: str | None) -> Iterator[str]:
    decode = json.JSONDecoder(strict=False).decode
    field, others = None, None
    for number, line in enumerate(_lines(source), 1):
        try:
            row = None if line.isspace() else decode(line)
        except ValueError as error:
            raise InputError(f"line {number} is not JSON; put one object on each line") from error
        if isinstance(row, dict):
            if field is None:
                others = [name for name, value in row.items() if isinstance(value, str | None)]
                with suppress(InputError):  # a later row may have the field
                    field = _choose(others, text_field)
            row = row.get(field)
        if not isinstance(row, str | None):
            raise InputError(f"line {number} holds no string as its text; mend it, or use --text-field")
        yield row or ""
    if field is None and others is not None:
        raise _no_field(others, text_field)


def _csv(source: Source, text_field: str | None) -> Iterator[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_WHOLE))
    lines = _lines(source)
    start = list(islice(lines, HEADER_ROWS))
    header = find_header(start, _wanted(text_field))
    if header is None:
        first = next(filter(str.strip, start), None)
        if first is None:
            return
        raise _no_field(re.split(r"[\t;,|]", first.strip()), text_field)
    is_strict = header.separator != "\t"  # many programs write tabs and leave the text's own quotes as they are
    rows = csv.reader(chain(start, lines), delimiter=header.separator, skipinitialspace=True, strict=is_strict)
    yield from repeat("", header.row + 1)
    try:
        width = len(next(islice(rows, header.row, None)))
        for row in rows:
            if any(row[width:]):
                raise InputError(f"line {rows.line_num} has more cells than the header; put quotes around its text")
            yield row[header.column] if len(row) > header.column else ""
    except csv.Error as error:
        raise InputError(f"the quotes are wrong by line {rows.line_num}; save it as CSV again") from error


def _parquet(source: Source, text_field: str | None) -> Iterator[str]:
    parquet = require("pyarrow.parquet", "parquet")
    with open_raw(source.url) as raw:
        file = parquet.ParquetFile(io.BytesIO(whole(chunks(source))) if kind_of(source.url).compression else raw)
        strings = [column.name for column in file.schema_arrow if _STRING_TYPE.match(str(column.type))]
        field = _choose(strings, text_field)
        total = 0
        for batch in file.iter_batches(batch_size=256, columns=[field], use_threads=False):
            total += batch.nbytes
            check_expansion(total, source.size)
            yield from (text or "" for text in batch.column(0).to_pylist())
