"""Tell a model's name on Hugging Face from a folder, so that a mistyped path never becomes a download."""

import os
import re
from pathlib import Path


def is_hub_name(where: str | os.PathLike[str]) -> bool:
    """Whether `where` has the form owner/name and is no folder here."""
    return isinstance(where, str) and bool(re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", where)) and not Path(where).is_dir()


def brief(error: Exception) -> str:
    """The first sentence of a library's message, which may run to many lines."""
    return re.split(r"\.\s|\n", str(error).strip())[0] or type(error).__name__
