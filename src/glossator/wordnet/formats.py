"""Choose the reader for each form that a wordnet comes in."""

import gzip
import io
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from glossator.base.errors import ResourceError, require
from glossator.wordnet.lmf import read_lmf
from glossator.wordnet.source import SourceWordNet
from glossator.wordnet.wndb import read_wndb

EXPECTED = "give a folder or zip file with data.noun in it, a WN-LMF file, or a wn lexicon such as oewn:2024"
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_DAMAGE = (OSError, EOFError, ValueError, LookupError, SyntaxError, zipfile.BadZipFile, lzma.LZMAError, zlib.error)


def from_path(path: Path) -> SourceWordNet:
    try:
        if path.is_dir():
            return _from_folder(path)
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                return _from_folder(zipfile.Path(archive))
        with _OPENERS.get(path.suffix, open)(path, "rb") as file:
            return read_lmf(file)
    except _DAMAGE as error:
        cause = "it is incomplete or damaged" if isinstance(error, LookupError) else error
        raise ResourceError(f"cannot read a wordnet from {path} ({cause}); {EXPECTED}") from error


def from_download() -> SourceWordNet:
    from glossator.wordnet.download import download

    return _from_folder(zipfile.Path(io.BytesIO(download())))


def from_wn(lexicon: Any) -> SourceWordNet:
    """By way of WN-LMF, so that one reader serves both."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lexicon.xml")
        require("wn", "wn").export([lexicon], path, version="1.1")
        return from_path(path)


def _from_folder(root: Traversable) -> SourceWordNet:
    """The database files lie in `root` or one level down: "dict" for Princeton, "wordnet" for NLTK."""
    for folder in (root, *sorted(root.iterdir(), key=lambda child: child.name)):
        if folder.is_dir() and (folder / "data.noun").is_file():
            return read_wndb(folder)
    raise FileNotFoundError("it has no data.noun")
