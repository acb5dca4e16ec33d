"""Sets a build up, from nothing or from an earlier model, and publishes the result."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from glossator import store
from glossator.building.documents import Document, updated
from glossator.building.pipeline import Build
from glossator.building.workers import Workers
from glossator.cores import cores
from glossator.corpus.stream import Stream
from glossator.errors import InputError, ModelError
from glossator.reading import find_sources
from glossator.reading.finding import Inputs
from glossator.settings import Settings
from glossator.wordnet import WordNet

_LARGEST_SHARD, _SMALLEST_SHARD = 16 << 20, 1 << 20
_FIXED_MEMORY = 800 << 20  # for the vocabulary and the vectors
_MEMORY_A_BYTE = 16  # of a shard's prose, while it is tokenised


@dataclass(frozen=True)
class Resources:
    """What a build may use. None of it changes the model."""

    workers: int | None = None
    memory: int | str | None = None
    scheduler: str | None = None
    scratch: str | None = None

    def plan(self) -> tuple[int, int]:
        """The number of workers, and the bytes of prose in a shard."""
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers is {self.workers}; give 1 or more")
        workers = self.workers or cores()
        if self.memory is None:
            return workers, _LARGEST_SHARD
        spare = _bytes(self.memory) - _FIXED_MEMORY
        if spare < 200 << 20:
            raise InputError(f"a build cannot keep within a memory of {self.memory}; allow at least 1G")
        workers = min(workers, spare // (100 << 20))
        return workers, max(_SMALLEST_SHARD, min(_LARGEST_SHARD, spare // (2 * workers * _MEMORY_A_BYTE)))


def write_model(
    corpus: Inputs,
    folder: Path,
    resources: Resources,
    start: Callable[[], tuple[Settings, WordNet, store.Stored | None]],
    vectors: bool = True,
) -> None:
    """`start` gives the settings, the wordnet and any earlier model. It is called once the folder is ours alone."""
    count, shard_size = resources.plan()
    try:
        with store.writing(folder) as writer:
            sources, skipped = find_sources(corpus, writer.scratch, folder)
            settings, wordnet, earlier = start()
            documents = updated(earlier.arrays, sources) if earlier else [Document(source) for source in sources]
            scratch = resources.scratch or str(writer.scratch.absolute())
            with Workers(count, scratch, resources.scheduler) as workers, threadpool_limits(1):
                build = Build(writer, workers, settings, wordnet, shard_size, skipped)
                facts = build.run(documents, Stream(earlier.arrays) if earlier else None, vectors)
            writer.add(wordnet.stored.arrays, "wordnet.")
            writer.publish(facts | {"wordnet": wordnet.stored.facts})
    except OSError as error:
        raise ModelError(
            f"cannot write {folder}: {error.strerror or error}; free some space or choose another path"
        ) from error


def _bytes(amount: int | str) -> int:
    if isinstance(amount, int):
        return amount
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?) ?([MGT])I?B?", amount.strip().upper())):
        raise InputError(f"cannot read {amount!r} as an amount of memory; write it like 1500M or 4G")
    return int(float(match[1]) * 1024 ** (2 + "MGT".index(match[2])))
