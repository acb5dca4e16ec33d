"""Which documents an update keeps, reads and drops. In doubt it keeps, since the model may hold the only copy."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from glossator.base.store import Stored
from glossator.base.tables import Strings
from glossator.building.documents import Document
from glossator.reading import Skipped, Source
from glossator.reading.finding import name_apart
from glossator.reading.streams import is_url


@dataclass(frozen=True)
class Changes:
    """What an update did, by the names of the documents."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    moved: tuple[str, ...]
    removed: tuple[str, ...]
    missing: tuple[str, ...]
    """Kept in the model, although their files cannot be found."""


class Update:
    """An earlier model's documents together with `sources`, in the order that a new build would give them."""

    def __init__(self, earlier: Stored, built: float, sources: Sequence[Source]) -> None:
        names, keys, stamps = (
            Strings.stored(earlier.arrays, f"document_{x}").tolist() for x in ("names", "urls", "stamps")
        )
        old = [Source(name, json.loads(key), 0, stamp) for name, key, stamp in zip(names, keys, stamps, strict=True)]
        self._old = {source.key: source for source in old}
        new = {source.key: source for source in _named_as_before(sources, self._old)}
        absent = [source for source in old if source.key not in new and _is_absent(source)]
        homes = _new_homes(absent, [source for key, source in new.items() if key not in self._old])
        self._moved = {homes[_root(source)] + _below(source) for source in absent if _root(source) in homes}
        roots = tuple({root for source in sources if (root := _root(source)).endswith("/")})
        dropped = {
            source.key
            for source in absent
            if _root(source) in homes or (source.url.startswith(roots) and _was_deleted(Path(source.url), built))
        }
        self._missing = tuple(source.name for source in absent if source.key not in dropped)
        self._removed = tuple(
            source.name
            for source in absent
            if source.key in dropped and homes.get(_root(source), "") + _below(source) not in new
        )

        documents = {key: Document(source) for key, source in new.items()}
        for number, source in enumerate(old):
            if source.key not in dropped:
                given = new.get(source.key, source)
                recalled = Document(replace(given, stamp=source.stamp), number)
                fallback = recalled if source.stamp else None  # one without a stamp was never read whole
                documents[source.key] = recalled if given.stamp == source.stamp else Document(given, None, fallback)
        ordered = [documents[key] for key in sorted(documents)]
        named = name_apart([_unnumbered(document.source) for document in ordered])
        self.documents = [replace(document, source=source) for document, source in zip(ordered, named, strict=True)]
        unmended = {source.name for source in old if not source.stamp and source.key not in dropped | new.keys()}
        self.skipped = [Skipped(**entry) for entry in earlier.facts["skipped"] if entry["name"] in unmended]

    def changes(self, skipped: Sequence[Skipped]) -> Changes:
        """Once the documents have been read."""
        failed = {entry.name for entry in skipped}
        found: dict[str, list[str]] = {"added": [], "changed": [], "moved": []}
        for source in (document.source for document in self.documents if document.earlier is None):
            if source.name not in failed:
                kind = "changed" if source.key in self._old else "moved" if source.key in self._moved else "added"
                found[kind].append(source.name)
        return Changes(**{k: tuple(names) for k, names in found.items()}, removed=self._removed, missing=self._missing)


def _below(source: Source) -> str:
    """A document's path inside the folder that was given."""
    return source.name.partition("/")[2]


def _root(source: Source) -> str:
    """The folder that was given, with a slash at its end, or else the file itself."""
    return source.url.removesuffix(_below(source))


def _named_as_before(sources: Sequence[Source], old: dict[str, Source]) -> list[Source]:
    """Giving a part of a folder that the model has does not shorten the names in it."""
    tops = {root: source.name.partition("/")[0] for source in old.values() if (root := _root(source)).endswith("/")}
    named = []
    for source in sources:
        name, own = source.name, _root(source)
        if source.key in old:
            name = old[source.key].name
        elif own not in tops and (root := max(filter(own.startswith, tops), key=len, default="")):
            name = f"{tops[root]}/{source.url.removeprefix(root)}"
        named.append(replace(source, name=name) if name.endswith("/" + source.name) else source)
    return named


def _unnumbered(source: Source) -> Source:
    return replace(source, name=re.sub(r" \(\d+\)$", "", source.name)) if source.is_copy else source


def _is_absent(source: Source) -> bool:
    return not (source.is_copy or is_url(source.url) or os.path.exists(source.url))


def _new_homes(absent: Sequence[Source], added: Sequence[Source]) -> dict[str, str]:
    """A vanished folder has moved if half its documents turn up in one other, with the same paths and sizes."""

    def traits(source: Source) -> tuple[str, str]:
        return _below(source) or source.name, source.stamp.partition("-")[0]

    places = defaultdict(list)
    for source in added:
        places[traits(source)].append(_root(source))
    sizes = Counter(map(_root, absent))
    votes = Counter((_root(source), place) for source in absent for place in places.get(traits(source), ()))
    likely = [(root, place) for (root, place), count in reversed(votes.most_common()) if 2 * count >= sizes[root]]
    return {root: place for root, place in likely if not os.path.exists(root)}


def _was_deleted(path: Path, built: float) -> bool:
    """As opposed to lying in a folder that is closed to us, or on a drive that is not mounted."""
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    try:
        names = os.listdir(folder)
        # A bare mount point is empty too, but only a deletion makes a folder newer than the model.
        return path.relative_to(folder).parts[0] not in names and (bool(names) or folder.stat().st_mtime >= built)
    except OSError:
        return False
