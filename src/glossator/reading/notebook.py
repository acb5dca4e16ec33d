"""Jupyter notebooks. Only the text cells are read, and a cell's number serves as the line number."""

import json
from collections.abc import Iterator

from glossator.base.errors import InputError
from glossator.reading import markdown, rst
from glossator.reading.paragraphs import Paragraph
from glossator.text.clean import clean

_REMOVING_TAGS = {"remove-cell", "remove_cell", "remove-input", "remove_input"}


def read(data: bytes) -> Iterator[Paragraph]:
    notebook = json.loads(data) if data.strip() else {"cells": []}
    if not isinstance(notebook, dict) or "cells" not in notebook:
        raise InputError("it is not a notebook of format 4; open it in Jupyter and save it again")
    for number, cell in enumerate(notebook["cells"]):
        metadata = cell.get("metadata", {})
        is_removed = not _REMOVING_TAGS.isdisjoint(metadata.get("tags", ())) or metadata.get("nbsphinx") == "hidden"
        if is_removed or cell["cell_type"] == "code":
            continue
        source = clean("".join(cell["source"]).expandtabs(4))
        if metadata.get("raw_mimetype") in ("text/restructuredtext", "text/x-rst"):
            paragraphs = rst.read(source)
        elif not number and (cell["cell_type"] == "markdown" or source.startswith("---")):  # front matter
            paragraphs = markdown.read(source)
        elif cell["cell_type"] == "markdown":
            paragraphs = iter(markdown.read_body(source))
        else:
            continue
        for _, paragraph in paragraphs:
            yield number, paragraph.replace("\n", " ")
