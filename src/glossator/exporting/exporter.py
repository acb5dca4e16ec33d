"""Checks what is asked for, has a format draft it, and writes it."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from glossator.base import output
from glossator.base.errors import InputError
from glossator.exporting.formats import lmf, solr, syn, ths, word2vec
from glossator.exporting.results import EXTENSIONS, Export, Omission
from glossator.wordnet import WordNet, open_wordnet

if TYPE_CHECKING:
    from glossator.model import Model

_SYNONYM_FORMATS = {"solr": solr, "syn": syn, "ths": ths}


def export(
    model: "Model",
    path: Path,
    format: str | None,
    top: int | None,
    review: Path | None,
    broader: bool,
    base: str | os.PathLike[str] | None,
    force: bool,
) -> Export:
    format = _format(path, format)
    if broader and format not in _SYNONYM_FORMATS:
        raise InputError(f"the format {format} has no synonym rules; leave out --broader")
    if base and format != "lmf":
        raise InputError(f"the format {format} extends no wordnet; leave out --base")
    if review and review.resolve() == path.resolve():
        raise InputError(f"{path} is the review file; choose another output path")
    output.check_output(path, _opening(model, format), "an earlier export in this format", force)
    if format in _SYNONYM_FORMATS:
        draft = _SYNONYM_FORMATS[format].draft(model.synonyms(top=top, review=review or False, broader=broader))
    elif format == "lmf":
        wordnet = _base(model.wordnet, base)
        glossary = model.glossary(top=top, review=review or False) if top else model.glossary(review=review or False)
        name = model.path.resolve().name.removesuffix(".model")
        draft = lmf.draft(glossary, model.synonyms(review=review or False), model.wordnet, wordnet, name)
    else:
        draft = word2vec.draft(model.corpus, top, binary=format == "word2vec-binary")
    output.write(path, draft.pieces)
    omissions = tuple(Omission(reason, tuple(items)) for reason, items in draft.omitted.items())
    return Export(str(path), format, draft.count, draft.unit, omissions)


def _format(path: Path, format: str | None) -> str:
    if format is None and path.suffix.lower() not in EXTENSIONS:
        raise InputError(f"cannot tell a format from {path}; end it in one of {', '.join(EXTENSIONS)}, or use --format")
    if format is not None and format not in EXTENSIONS.values():
        raise InputError(f"{format!r} is no format of an export; use one of {', '.join(EXTENSIONS.values())}")
    return format or EXTENSIONS[path.suffix.lower()]


def _opening(model: "Model", format: str) -> re.Pattern[bytes]:
    """Vectors have no room for a signature, and are known by their width."""
    if module := {**_SYNONYM_FORMATS, "lmf": lmf}.get(format):
        return re.compile(re.escape(module.OPENING.encode()))
    return re.compile(rb"\d+ %d\n" % word2vec.dimensions(model.corpus))


def _base(own: WordNet, where: str | os.PathLike[str] | None) -> WordNet:
    base = open_wordnet(where) if where else own
    if not base.lexicon:
        raise InputError(
            f"an extension needs a WN-LMF wordnet to extend, and {base.edition} was not read from one; "
            "give --base with a WN-LMF file or a wn lexicon such as oewn:2024"
        )
    return base
