"""Hands each document to the reader of its format. Readers are imported when first needed."""

import importlib
from collections.abc import Iterator

from glossator.base.errors import InputError, ResourceError
from glossator.reading.decoding import decode, to_utf8
from glossator.reading.paragraphs import lay_out
from glossator.reading.source import Source, kind_of
from glossator.reading.streams import cause, chunks, whole
from glossator.text.clean import clean, unify_lines
from glossator.text.prose import SIGNATURE

_TOP = 300
_TAB_WIDTHS = {"rst": 8, "markdown": 4, "html": 1, "asciidoc": 4}


def read(source: Source, text_field: str | None = None) -> Iterator[bytes]:
    """The document's prose, in pieces that end where a paragraph does.

    `text_field` names the column of a table that holds the text. A document that is unreadable, damaged or ambiguous
    raises InputError, possibly after some pieces.
    """
    try:
        for number, piece in enumerate(_read(source, text_field)):
            if not number and SIGNATURE.encode() in piece[:_TOP]:
                return
            yield piece
    except (InputError, MemoryError, ImportError):
        raise
    except ResourceError as error:  # one PDF among other documents must not stop a build
        raise InputError(str(error)) from error
    except OSError as error:
        raise InputError(cause(error)) from error
    except Exception as error:  # each parser and decompressor has errors of its own
        raise InputError(f"it is damaged: {cause(error)}") from error


def _read(source: Source, text_field: str | None) -> Iterator[bytes]:
    form = kind_of(source.url).format or "plain"
    if form in ("jsonl", "csv", "parquet"):
        from glossator.reading import records

        return records.read(source, form, text_field)
    reader = importlib.import_module(f"glossator.reading.{form}")
    if form == "plain":
        return reader.read(to_utf8(chunks(source)))
    data = whole(chunks(source))
    if form in _TAB_WIDTHS:
        return lay_out(reader.read(clean(unify_lines(decode(data)).expandtabs(_TAB_WIDTHS[form]))))
    return lay_out(reader.read(data))
