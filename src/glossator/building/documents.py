"""Which documents a build takes, from files or from an earlier model, and the tasks that read them."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from glossator.building.shards import Runs, Shard, read_shards, recall_shards
from glossator.building.workers import Workers
from glossator.corpus.stream import Stream
from glossator.reading import Skipped, Source
from glossator.tables import Array, Arrays, Strings

_LEAST_TASK = 1 << 20
_WORTH_PROCESSES = 6 << 20  # bytes of markup
_FILE_COST = 8 << 10  # opening a file takes as long as reading this many bytes


@dataclass(frozen=True)
class Document:
    source: Source
    earlier: int | None = None
    """Its number in the earlier model, if its tokens are to come from there."""


def updated(arrays: Arrays, sources: Sequence[Source]) -> list[Document]:
    """An earlier model's documents together with `sources`, in the order that a new build would give them.

    A source replaces the document at its own path, or one of its name that has been moved. A document that has been
    deleted goes if its top folder is among the sources'. All others stay, whether or not their files still exist.
    """
    names, urls, stamps = (Strings.stored(arrays, f"document_{x}").tolist() for x in ("names", "urls", "stamps"))
    documents = {source.url: Document(source) for source in sources}
    given_names, roots = {source.name for source in sources}, {_root(source) for source in sources}
    for number, (name, url, stamp) in enumerate(zip(names, map(json.loads, urls), stamps, strict=True)):
        source = Source(name, url, 0, stamp)
        if url in documents:
            if documents[url].source.stamp == stamp:
                documents[url] = Document(documents[url].source, number)
        elif name.startswith("<") or os.path.exists(url) or not (name in given_names or _root(source) in roots):
            documents[url] = Document(source, number)
    return [documents[url] for url in sorted(documents)]


def _root(source: Source) -> str:
    """The input folder in which a document was found, or the file itself."""
    return source.url.removesuffix(source.name.partition("/")[2])


def shards_of(
    workers: Workers,
    documents: Sequence[Document],
    earlier: Stream | None,
    size: int,
    text_field: str | None,
    failures: list[Skipped],
) -> Iterator[Shard]:
    """The shards in the order of the documents. What cannot be read is added to `failures`."""
    fresh = [document.source for document in documents if document.earlier is None]
    work = sum(source.size + _FILE_COST for source in fresh)
    tasks = list(_tasks(documents, min(size, max(_LEAST_TASK, work // (4 * workers.count)))))
    reads = [
        ([(number, documents[number].source) for number in task], workers.count if alone else 1)
        for task in tasks
        if documents[task[0]].earlier is None
        for alone in [documents[task[0]].source.size * workers.count > work]
    ]
    recalls = [[(n, documents[n].earlier) for n in task] for task in tasks if documents[task[0]].earlier is not None]
    heavy = len(reads) > 1 and sum(s.size * s.is_markup + _FILE_COST // 4 for s in fresh) > _WORTH_PROCESSES
    start = workers.map_python if heavy else workers.map
    read = start("Reading", read_shards, reads, workers.shelf, size, text_field)
    recalled = workers.map_here("Recalling", recall_shards, recalls, workers.shelf, size, earlier)
    for task in tasks:
        shards, failed = next(read if documents[task[0]].earlier is None else recalled)
        failures += [Skipped(documents[number].source.name, reason) for number, reason in failed]
        yield from shards
    list(read), list(recalled)  # lets their progress end


def _tasks(documents: Sequence[Document], size: int) -> Iterator[list[int]]:
    """Stretches of documents: new ones of about `size` bytes, or earlier ones that followed each other then too."""

    def shift(number: int) -> int | None:
        earlier = documents[number].earlier
        return None if earlier is None else earlier - number

    for moved, numbers in groupby(range(len(documents)), shift):
        task: list[int] = []
        held = 0
        for number in numbers:
            if task and moved is None and held + documents[number].source.size > size:
                yield task
                task, held = [], 0
            task.append(number)
            held += documents[number].source.size + _FILE_COST
        yield task


def document_arrays(documents: Sequence[Document], failed: set[str], runs: Runs, end: int) -> dict[str, Array]:
    sources = [document.source for document in documents]
    # Without a stamp, a document that failed is tried again by the next update.
    stamps = ["" if source.name in failed else source.stamp for source in sources]
    return {
        "document_starts": np.append(runs.starts, end)[runs.documents.searchsorted(np.arange(len(sources) + 1))],
        **Strings.of(source.name for source in sources).arrays("document_names"),
        **Strings.of(json.dumps(source.url) for source in sources).arrays("document_urls"),
        **Strings.of(stamps).arrays("document_stamps"),
    }
