"""Rules between acronyms and what they stand for."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term, find, term_at
from glossator.corpus.view import Corpus
from glossator.glossary.results import Entry
from glossator.mining.acronyms import expansion, long_forms
from glossator.synonyms.evidence import closeness, is_distinct, shared_synsets, words_in
from glossator.synonyms.results import Rule
from glossator.text.stopwords import STOP_WORDS

_FEWEST = 3
_NEAR = 5000  # tokens
_LEAST_COVERED = 0.5
_PLAIN = re.compile(r"[^\W_]+(?:(?:[ /-]|, |'s )[^\W_]+)*")


def rules(corpus: Corpus, entries: Sequence[Entry]) -> Iterator[Rule]:
    names = corpus.names.tolist()
    for number in np.flatnonzero(
        (corpus.counts >= _FEWEST) & (corpus.kinds & (Kind.EMPTY | Kind.PHRASE) == 0)
    ).tolist():
        if sum(map(str.isupper, names[number])) > 1 and names[number].isalnum():
            short = term_at(corpus, number)
            long = expansion(corpus, short)
            if long and _is_plain(corpus, long) and is_distinct(corpus, short.text):
                yield from _judged(corpus, short, long)


def _judged(corpus: Corpus, short: Term, text: str) -> Iterator[Rule]:
    """An acronym that may mean other things too finds its long form, but is not found by it."""
    letters = short.text.removesuffix("s")
    text = _singular(corpus, text) if letters == short.text else text
    long = find(corpus, text)
    if not long.count or (len(letters) < 3 and text.isalpha()):
        return
    positional, topical = closeness(corpus, short, long)
    is_alike = long.count >= 5 and positional >= 0.3 and topical >= 0.4
    is_vouched = is_alike or bool(shared_synsets(corpus.wordnet, letters, text))
    is_exact = _are_initials(letters, text)
    is_sole = len(long_forms(corpus, short)) < 2
    is_covered = (is_exact or long.count > 1) and _covered(corpus, short, long) >= _LEAST_COVERED
    if not is_vouched and text.isalpha() and corpus.wordnet.lemmas(text):
        return  # an ordinary word is near most uses of anything
    # Few phrases have four given initials by chance, but many have three.
    is_sure = is_vouched or is_covered or (is_exact and is_sole and len(letters) > 3)
    is_likely = is_exact and is_sole and len(letters) == 3 and (text.istitle() or topical >= 0.55)
    if is_sure or is_likely:
        yield Rule(short.text, text, "acronym", is_sure and is_sole and len(letters) > 2, short.count + long.count)


def _are_initials(letters: str, long: str) -> bool:
    """Of all words, of all but the function words, or as the long form's capitals show."""
    words = words_in(long)
    initials = ("".join(word[0] for word in words if word not in skipped) for skipped in ((), STOP_WORDS))
    return letters.lower() in initials or letters == "".join(filter(str.isupper, long))


def _is_plain(corpus: Corpus, long: str) -> bool:
    """No stray symbol, and no word that markup has split, as in "R ead O nly"."""
    return bool(_PLAIN.fullmatch(long)) and not any(
        letter + rest in corpus.wordnet.words or letter + rest in corpus.keys
        for letter, rest in re.findall(r"\b(?=(\w) (\w{3,}))", long.lower())
    )


def _singular(corpus: Corpus, long: str) -> str:
    """The long form without a final s, if the corpus has it so."""
    if not long.endswith("s"):
        return long
    single = find(corpus, long[:-1])
    lasts = np.unique(corpus.stream.at(single.positions + single.length - 1)).tolist()
    return long[:-1] if any(long[:-1].lower().endswith(corpus.forms[form].lower()) for form in lasts) else long


def _covered(corpus: Corpus, short: Term, long: Term) -> float:
    """The share of an acronym's uses that have the long form nearby, in the same document."""
    later = long.positions.searchsorted(short.positions)
    nearest = long.positions.take([later - 1, later], mode="clip")
    together = corpus.stream.document_of(nearest) == corpus.stream.document_of(short.positions)
    return float((together & (np.abs(nearest - short.positions) < _NEAR)).any(axis=0).mean())
