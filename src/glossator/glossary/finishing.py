"""From a draft with its decisions to the entries that are asked for, linked to one another."""

from collections.abc import Callable
from dataclasses import replace

from glossator.corpus.view import Corpus
from glossator.glossary.decisions import only_reviewed
from glossator.glossary.existing import Existing
from glossator.glossary.related import with_related
from glossator.glossary.results import Glossary
from glossator.wordnet import notice


def finished(
    corpus: Corpus,
    glossary: Glossary,
    reviewed: bool,
    existing: Existing | None,
    merge: bool,
    write: Callable[[Glossary], Glossary] | None = None,
) -> Glossary:
    if reviewed:
        glossary = only_reviewed(glossary)
    if existing:
        glossary = existing.merged(glossary) if merge else existing.lacking(glossary)
    if write:
        glossary = write(glossary)
    return replace(with_related(corpus, glossary), notice=notice(corpus.wordnet))
