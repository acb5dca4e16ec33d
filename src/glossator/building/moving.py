"""Where the folders of a model's documents are now, if they were moved or copied."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from glossator.base import store
from glossator.reading import Source


def below(source: Source) -> str:
    """A document's path inside the folder that was given."""
    return source.name.partition("/")[2].replace("/", os.sep)


def root_of(source: Source) -> str:
    """The folder that was given, with a separator at its end, or else the file itself."""
    return source.key.removesuffix(below(source))


def carried_along(old: Sequence[Source], given: Sequence[Source], model: Path) -> list[Source]:
    """The documents of a model, at their new places if they came along with it.

    They did if the model is not where it was written, and some of them lie beside it as they did there.
    """
    here, local = os.path.realpath(model), [source for source in old if source.is_local]
    home = store.home_of(model) or _original(local, given, here)
    if home in (None, here):
        return list(old)
    known, given_keys = {source.key for source in old}, {source.key for source in given}
    stayed = {root_of(source) for source in local if source.key in given_keys}
    places = {
        source.key: place
        for source in local
        if root_of(source) not in stayed and (place := _alike(source.key, str(home), here)) not in known
    }
    came = {root_of(source) for source in local if os.path.isfile(places.get(source.key, ""))}
    if not came:
        return list(old)
    project = os.path.commonpath([str(home), *came])
    return [
        _at(source, places[source.key]) if source.key in places and Path(source.key).is_relative_to(project) else source
        for source in old
    ]


def _alike(path: str, old: str, new: str) -> str:
    """The place that is to `new` what `path` is to `old`."""
    try:
        return os.path.normpath(os.path.join(new, os.path.relpath(path, old)))
    except ValueError:  # on another drive
        return path


def _at(source: Source, path: str) -> Source:
    """The folder that was given may have another name now."""
    top, slash, rest = source.name.partition("/")
    if slash and top == Path(root_of(source)).name:
        top = Path(path.removesuffix(below(source))).name
    return replace(source, url=path, name=top + slash + rest)


def _original(old: Sequence[Source], given: Sequence[Source], here: str) -> str | None:
    """The first release's models do not say where they were written. A copy is told by its original, which lies
    beside the old documents as the copy does beside the given ones."""
    for old_root, new_root in _shared(old, given, sizes_too=False):
        home = _alike(here, new_root, old_root)
        if home != here and store.is_model(Path(home)):
            return home
    return None


def new_homes(absent: Sequence[Source], added: Sequence[Source]) -> dict[str, str]:
    """A vanished folder has moved if half its documents turn up in one other, with the same paths and sizes."""
    sizes = Counter(map(root_of, absent))
    votes = reversed(_shared(absent, added, sizes_too=True).most_common())
    return {root: place for (root, place), count in votes if 2 * count >= sizes[root] and not os.path.exists(root)}


def _shared(old: Sequence[Source], new: Sequence[Source], sizes_too: bool) -> Counter[tuple[str, str]]:
    """How many documents each old folder has in common with each new one."""

    def traits(source: Source) -> tuple[str, str]:
        return below(source) or source.name, size_of(source) if sizes_too else ""

    places = defaultdict(list)
    for source in new:
        places[traits(source)].append(root_of(source))
    return Counter((root_of(source), place) for source in old for place in places.get(traits(source), ()))


def size_of(source: Source) -> str:
    """As the stamp has it, since a model keeps no other."""
    return source.stamp.partition("-")[0]
