"""What a link to one of the corpus's documents needs: its title, and where it lies."""

import json
from functools import cached_property
from pathlib import Path, PurePosixPath

import numpy as np

from glossator.base.tables import Strings
from glossator.corpus.stream import PARAGRAPH_END, Style
from glossator.corpus.view import Corpus

_LONGEST_TITLE = 20  # tokens


class Documents:
    """A document's name starts with that of the folder that it was found in: `docs/guide/intro.md`."""

    def __init__(self, corpus: Corpus) -> None:
        self._stream = corpus.stream
        self._keys = Strings.stored(corpus.arrays, "document_urls")
        self._numbers = {name: number for number, name in enumerate(corpus.stream.documents.tolist())}

    def path(self, name: str) -> Path | None:
        """None unless it is a file on this machine. If the project has moved, it is looked for in this folder."""
        paths = [Path(json.loads(self._keys[self._numbers[name]]))] if name in self._numbers else []
        return next((path.resolve() for path in (*paths, Path(name)) if path.is_file()), None)

    def within_site(self, name: str) -> str:
        """The name without the folder that holds all the documents."""
        return name.removeprefix(self._top_folder)

    def title(self, name: str) -> str:
        """Its first heading, or else its file's name as words."""
        stream = self._stream
        if name in self._numbers:
            number = self._numbers[name]
            bounds = stream.document_starts[number : number + 2].astype(stream.run_starts.dtype)
            first, last = stream.run_starts.searchsorted(bounds).tolist()
            headings = np.flatnonzero(stream.run_styles[first:last] & Style.HEADING)
            if len(headings):
                start = int(stream.run_starts[first + headings[0]])
                ends = np.flatnonzero(stream.between(start, start + _LONGEST_TITLE) == PARAGRAPH_END)
                if len(ends):
                    return stream.text(start, start + int(ends[0]))
        return title_from_name(name)

    @cached_property
    def _top_folder(self) -> str:
        tops = {"".join(name.partition("/")[:2]) for name in self._numbers}
        return tops.pop() if len(tops) == 1 and all("/" in name for name in self._numbers) else ""


def title_from_name(name: str) -> str:
    words = " ".join(PurePosixPath(name).stem.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1:] or name
