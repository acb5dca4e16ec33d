"""Acronyms that are never spelt out."""

import re
from collections.abc import Iterator

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.english.frequencies import rate_of
from glossator.glossary.checking.prose import Prose
from glossator.glossary.checking.results import Finding
from glossator.glossary.checking.rulings import Rulings
from glossator.mining.acronyms import long_forms

_FEWEST_USES = 3
_FAMILIAR = 1e-6  # a rate in general English, as of JPEG or SQL
_MARKERS = frozenset(("README", "HOWTO", "TODO", "FIXME", "NUL", "XOR", "XYZ"))
_ACRONYM = re.compile(r"(?![IVX]+$)[A-Z]{2,6}|[A-Z]{1,3}[&-][A-Z]{1,3}")


def unexpanded(prose: Prose, rulings: Rulings) -> Iterator[Finding]:
    corpus = prose.corpus
    for text in corpus.forms.tolist(corpus.lexicon_size):
        if not _ACRONYM.fullmatch(text) or is_familiar(text) or _is_word(corpus, text):
            continue
        everywhere = prose.spellings.term(text).positions
        is_capital = np.isin(corpus.stream.at(everywhere), [corpus.forms.find(text), corpus.forms.find(text + "s")])
        uses = prose.outside_glossary(prose.outside_code(everywhere[is_capital]))
        uses = uses[~_among_capitals(corpus, uses)]
        # One that is mostly code, or mostly in lower case, is the name of something.
        if len(uses) < max(_FEWEST_USES, len(everywhere) / 2) or _is_name(corpus, text, uses):
            continue
        if not (rulings.excuses(text) or rulings.explains(text) or long_forms(corpus, find(corpus, text), text)):
            [first] = prose.places(uses[:1])
            message = f"{text!r} is used {len(uses):,} times, and is never spelt out"
            yield Finding("unexpanded", text, message, first.file, first.line)


def is_familiar(acronym: str) -> bool:
    return acronym in _MARKERS or rate_of(acronym.lower()) >= _FAMILIAR


def _is_word(corpus: Corpus, text: str) -> bool:
    """A keyword or a warning in capitals."""
    return len(text) > 3 and bool(corpus.wordnet.lemmas(text.lower()))


def _is_name(corpus: Corpus, text: str, uses: Array) -> bool:
    """A long one that can be said as a word, and takes no article, is a name: POSIX, LAPACK."""
    if len(text) < 5 or not re.search("[^AEIOU][AEIOU][^AEIOU]", text):
        return False
    before = [corpus.forms[form].lower() for form in corpus.stream.at(uses - 1).tolist()]
    return sum(word in ("a", "an", "the", "each") for word in before) < len(uses) / 2


def _among_capitals(corpus: Corpus, positions: Array) -> Array:
    """Whether both neighbours of each use are in capitals too, as in a statement of SQL or a disclaimer."""
    neighbours = corpus.stream.at(positions[:, None] + np.array([-1, 1])).tolist()
    return np.array([all(corpus.forms[form].isupper() for form in pair) for pair in neighbours], bool)
