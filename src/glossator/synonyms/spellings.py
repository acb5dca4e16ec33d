"""Rules between two spellings of a term: filesystem and file system, tumor and tumour."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term, find, term_at
from glossator.corpus.stream import Style
from glossator.corpus.view import Corpus
from glossator.english.spelling import key_of
from glossator.exporting.results import Rule
from glossator.synonyms.evidence import closeness, shared_synsets, words_in
from glossator.text.stopwords import STOP_WORDS

_FEWEST = 3
_SHORTEST = 5
_LEAST_CLOSENESS = 0.3  # the sum of both cosines
_LEAST_SHARE = 0.03  # of the spaced uses, below which a closed spelling is a lost space
_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]{2,})*")
_IDENTIFIER = re.compile(r"[a-z][A-Z]|[A-Z]{5}|[A-Z]{2} [A-Z]{2}")  # also SQL: DROP USER


def rules(corpus: Corpus) -> Iterator[Rule]:
    for usual, *others in _groups(corpus):
        seen = {words_in(usual.text)}
        for other in others:
            # Engines part words at a hyphen themselves.
            if words_in(other.text) not in seen and _agree(corpus, usual, other):
                seen.add(words_in(other.text))
                yield Rule(other.text, usual.text, "spelling", True, usual.count + other.count)


def _groups(corpus: Corpus) -> Iterator[list[Term]]:
    """Terms that are spelt alike, commonest first."""
    names = corpus.names.tolist()
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for number in np.flatnonzero((corpus.counts >= _FEWEST) & (corpus.kinds & (Kind.EMPTY | Kind.NAME) == 0)).tolist():
        if len(name := names[number]) >= _SHORTEST and _WORDS.fullmatch(name) and not _IDENTIFIER.search(name):
            groups[key_of(name)].append(number)
    spaced = _spaced(corpus)
    for numbers in groups.values():
        open_form = spaced.get(names[numbers[0]].lower())
        if len(numbers) > 1 or open_form:
            terms = [term_at(corpus, number) for number in numbers] + ([find(corpus, open_form)] if open_form else [])
            yield sorted((term for term in terms if term.count), key=lambda term: (-term.count, term.text))


def _spaced(corpus: Corpus) -> dict[str, str]:
    """Common pairs of words, by their closed spelling. Most are not among the model's phrases."""
    pairs, forms = corpus.pairs(1), corpus.forms.tolist(corpus.lexicon_size)
    common = np.flatnonzero(pairs.counts >= _FEWEST)
    firsts, seconds = (pairs.offsets.searchsorted(common, "right") - 1).tolist(), pairs.values[common].tolist()
    texts = (f"{forms[first]} {forms[second]}" for first, second in zip(firsts, seconds, strict=True))
    return {text.replace(" ", ""): text for text in texts if text.islower() and _WORDS.fullmatch(text)}


def _agree(corpus: Corpus, one: Term, other: Term) -> bool:
    """Like spellings can be other words: "may be" and "maybe", "for" and "four"."""
    words, others = set(words_in(one.text)), set(words_in(other.text))
    if words & others:
        return False  # the words that differ have their own rule
    if STOP_WORDS & (words | others) or _IDENTIFIER.search(f"{one.text} {other.text}"):
        return False
    if sum(closeness(corpus, one, other)) < _LEAST_CLOSENESS:
        return False
    if one.length == other.length or shared_synsets(corpus.wordnet, one.text, other.text):
        return True
    closed, spaced = sorted((one, other), key=lambda term: term.length)
    is_slip = closed.count < _LEAST_SHARE * spaced.count or words_in(spaced.text)[-1].endswith(("ing", "ed"))
    is_code = np.mean(corpus.stream.styles(closed.positions) & Style.CODE > 0) > 0.5
    return closed.text.lower() in corpus.wordnet.words or not (is_slip or is_code)
