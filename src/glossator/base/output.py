"""Where a file for the user may go, and how it gets there whole."""

import codecs
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from glossator.base import store
from glossator.base.errors import InputError


def check_output(path: Path, opening: re.Pattern[bytes], what: str, force: bool) -> None:
    """Only with `force` is a file replaced that does not match `opening`, which is how `what` starts."""
    folder = path.resolve().parent
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file; name one")
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}; make it, or choose another output path")
    if any(map(store.is_model, (folder, folder.parent))):
        raise InputError(f"{path} is inside a model; choose another output path")
    if path.suffix.lower() == ".review":
        raise InputError(f"{path} is named like a review file; choose another output path")
    if path.exists() and not force:
        with path.open("rb") as file:
            start = file.read(1000).removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        if start and not opening.match(start):
            raise InputError(f"{path} is not {what}; choose another path, or give --force")


def write(path: Path, pieces: Iterable[bytes]) -> None:
    """A reader, or a crash, finds the old file or the new one."""
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; check its folder, or choose another") from error
    finally:
        draft.unlink(missing_ok=True)
