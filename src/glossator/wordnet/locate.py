"""Find a wordnet, and compile it once per machine."""

import os
from pathlib import Path

from glossator import store
from glossator.wordnet.database import WordNet


def open_wordnet(where: str | os.PathLike[str] | None = None) -> WordNet:
    def make() -> store.Stored:
        from glossator.wordnet.compiler import compile_wordnet
        from glossator.wordnet.wndb import read_wndb

        return compile_wordnet(read_wndb(Path(where or "/usr/share/wordnet")))

    return WordNet(store.cached("wordnet-0", make))
