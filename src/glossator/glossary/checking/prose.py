"""The text that is checked: the documents without their code, and without the glossary."""

import os
from collections import Counter
from pathlib import Path

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.stream import Style
from glossator.corpus.view import Corpus
from glossator.glossary.documents import Documents
from glossator.mining.variants import Spellings
from glossator.results import Place


class Prose:
    def __init__(self, corpus: Corpus, documents: Documents, glossary: Path | None) -> None:
        self.corpus, self.spellings = corpus, Spellings(corpus)
        self._documents = documents
        self._openers = [corpus.forms.find(mark) for mark in ("<", "-", "--", ".", "=", "$", "%", "@", "#", "\\", ":")]
        self._closers = [corpus.forms.find(mark) for mark in (">", "=", "(")]
        names = corpus.stream.documents.tolist() if glossary else []
        self._glossary = [
            number
            for number, name in enumerate(names)
            if glossary and name.endswith(glossary.resolve().name) and documents.path(name) == glossary.resolve()
        ]

    def outside_glossary(self, positions: Array) -> Array:
        return positions[~np.isin(self.corpus.stream.document_of(positions), self._glossary)]

    def outside_code(self, positions: Array) -> Array:
        """Not set as code, nor joined to a symbol as in --no-edit, <file> or core.editor."""
        stream = self.corpus.stream
        opens = stream.glued(positions) & np.isin(stream.at(positions - 1), self._openers)
        closes = stream.glued(positions + 1) & np.isin(stream.at(positions + 1), self._closers)
        return positions[(stream.styles(positions) & Style.CODE == 0) & ~opens & ~closes]

    def uses(self, text: str) -> Array:
        """Those outside the glossary, in any spelling."""
        found = [term.positions for term in self.spellings.every_way(text)]
        return self.outside_glossary(np.unique(np.concatenate([np.empty(0, np.int64), *found])))

    def places(self, positions: Array) -> tuple[Place, ...]:
        """One for each line."""
        stream = self.corpus.stream
        documents, numbers = stream.document_of(positions), stream.run_lines[stream.runs(positions)]
        lines = Counter(zip(documents.tolist(), numbers.tolist(), strict=True))
        files = {number: self.file(stream.documents[number]) for number in {number for number, _ in lines}}
        return tuple(Place(files[number], line, uses) for (number, line), uses in sorted(lines.items()))

    def file(self, name: str) -> str:
        path = self._documents.path(name)
        return from_here(path) if path else name


def from_here(path: Path) -> str:
    """As an editor or a CI log would open it."""
    path = path.resolve()
    return Path(os.path.relpath(path)).as_posix() if path.is_relative_to(Path.cwd()) else str(path)
