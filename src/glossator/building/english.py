"""The built-in model of general English, which is learnt from WordNet's own definitions and examples."""

from pathlib import Path
from tempfile import TemporaryDirectory

import xxhash

from glossator.base import store
from glossator.base.settings import Settings
from glossator.wordnet import WordNet

NAME = "english"
_REVISION = 1  # raise it when a build would give other arrays


def english_model(wordnet: WordNet) -> store.Stored:
    """Built once per machine and wordnet, in some seconds."""

    def make() -> store.Stored:
        from glossator.building.api import Resources, write_model
        from glossator.reading.finding import Texts

        examples = [line for lines in wordnet.examples.tolist() for line in lines.splitlines()]
        texts = Texts(wordnet.definitions.tolist() + examples)
        with TemporaryDirectory(prefix="glossator-", ignore_cleanup_errors=True) as folder:
            # One worker, since a query must not start processes in the program that makes it.
            write_model(texts, Path(folder), Resources(workers=1), lambda: (Settings(), wordnet, None))
            return store.read(Path(folder))

    text = xxhash.xxh3_64_hexdigest(wordnet.definitions.text.values.data)  # not part of the fingerprint
    return store.cached(f"{NAME}-{store.VERSION}.{_REVISION}-{wordnet.fingerprint}-{text}", make)
