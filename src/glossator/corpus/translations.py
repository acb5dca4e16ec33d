"""Tells the terms of an English corpus that belong to the translations which it holds."""

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus
from glossator.english.frequencies import rate_of

_USES, _REACH = 8, 20
_COMMON = 1e-5
_PRIOR = 20  # English words taken as seen, since a table of names has few words of any language
_LEAST_ENGLISH = 0.55  # WordNet has a third of the words of an Italian text, and nine tenths of a manual's


def translated(corpus: Corpus, terms: Array) -> Array:
    """Whether each term is used among the words of another language.

    Its own words cannot tell, since jargon is no English either, and "a priori" is no translation.
    """
    found = np.zeros(len(terms), bool)
    asked = np.flatnonzero((terms >= 0) & (corpus.uses.lengths[terms] > 0) & corpus.facts["english"])
    uses, own = corpus.uses, terms[asked, None]
    positions = uses.values[uses.offsets[own] + np.arange(_USES) * uses.lengths[own] // _USES].astype(np.int64)
    steps = np.arange(_REACH)
    before, after = positions[..., None] - 1 - steps, (positions + corpus.lengths[own])[..., None] + steps
    forms = corpus.stream.at(np.concatenate([before, after], axis=2))

    distinct, places = np.unique(forms, return_inverse=True)
    words = [corpus.forms[form] for form in distinct.tolist()]
    is_plain, is_common = (np.fromiter(map(test, words), bool) for test in (_is_plain, _is_common))
    neighbours = corpus.terms_of(distinct)
    is_listed = (neighbours >= 0) & ((corpus.kinds[neighbours] & Kind.STOP > 0) | (corpus.term_words[neighbours] >= 0))
    plain, english = (flags[places].sum(axis=(1, 2)) for flags in (is_plain, is_plain & (is_listed | is_common)))
    found[asked] = english + _PRIOR < _LEAST_ENGLISH * (plain + _PRIOR)
    return found


def _is_plain(form: str) -> bool:
    """Names and identifiers are the same in any language."""
    return form.isalpha() and form == form.lower()


def _is_common(word: str) -> bool:
    """English, whether or not the wordnet has it. The short words of other languages turn up in English too."""
    return len(word) > 2 and rate_of(word) >= _COMMON
