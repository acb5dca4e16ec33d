"""A model's replies on disk, a file each, so that a rerun is free and an interrupted run loses nothing."""

import hashlib
import json
from pathlib import Path

from glossator.base import output, store
from glossator.base.errors import InputError, ResourceError
from glossator.writing.server import Reply


def folder() -> Path:
    return store.cache_folder() / "writer"


def path_for(evidence: object) -> Path:
    digest = hashlib.sha256(json.dumps(evidence).encode()).hexdigest()
    return folder() / f"{digest[:32]}.json"


def read(path: Path) -> Reply | None:
    """None if the file is missing or damaged."""
    try:
        text, is_cut_off = json.loads(path.read_bytes())
    except (OSError, ValueError, TypeError):
        return None
    return Reply(text, bool(is_cut_off)) if isinstance(text, str) else None


def write(path: Path, reply: Reply) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # replies tell what the documents say
        output.write(path, [json.dumps(reply).encode()])
    except (OSError, InputError) as error:
        raise ResourceError(f"cannot keep drafts in {path.parent}; set GLOSSATOR_CACHE to another folder") from error
