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
from glossator.text.stopwords import STOP_WORDS

_FEWEST_USES = 3
_FAMILIAR, _KNOWN = 1e-6, 1e-7  # rates in general English, as of SQL and of SMTP
_ARTICLES = ("a", "an", "the", "each", "every", "your", "this")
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
    """One that is known outside the corpus, or can be said as a word, is a name unless it is counted: BSD, an SLA."""
    is_sayable = len(text) > 4 and re.search("[^AEIOU][AEIOU][^AEIOU]", text)
    if not is_sayable and rate_of(text.lower()) < _KNOWN:
        return False
    stream = corpus.stream
    has_article = np.array([corpus.forms[form].lower() in _ARTICLES for form in stream.at(uses - 1).tolist()])
    # The article of "the SMTP server" is the server's.
    after = (corpus.forms[form].lower() for form in stream.at(uses + 1).tolist())
    ends_phrase = np.array([word in STOP_WORDS or not word.isalpha() or word.endswith(("s", "ed")) for word in after])
    is_plural = stream.at(uses) != corpus.forms.find(text)
    return bool(np.mean((has_article & ends_phrase) | is_plural) < 0.25)


def _among_capitals(corpus: Corpus, positions: Array) -> Array:
    """Whether both neighbours of each use are in capitals too, as in a statement of SQL or a disclaimer."""
    neighbours = corpus.stream.at(positions[:, None] + np.array([-1, 1])).tolist()
    return np.array([all(corpus.forms[form].isupper() for form in pair) for pair in neighbours], bool)
