"""Writes a text file so that a reader, or a crash, finds the old one or the new one."""

import os
import shutil
from pathlib import Path

from glossator.errors import InputError


def replace_file(path: Path, text: str) -> None:
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; check its folder, or choose another") from error
    finally:
        draft.unlink(missing_ok=True)
