"""Rules between terms that are used alike.

Siblings and opposites are used alike too, so each rule needs a second, independent reason.
"""

import re
from collections.abc import Iterator

import numpy as np

from glossator.base.progress import track
from glossator.base.tables import top
from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term, term_at
from glossator.corpus.view import Corpus
from glossator.synonyms.evidence import closeness, is_contrasted, shared_synsets, words_in
from glossator.synonyms.results import Rule, RuleKind
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import POS

_FEWEST, _MOST_TERMS = 10, 12_000
_NEAREST, _BLOCK = 10, 500
_LEAST_SHARES = {"n": 0.55, "v": 0.8, "a": 0.8}  # of a word's uses in general English
_WORDS = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*")
_SUFFIXES = re.compile(r".?(?:ed|ing|er|or|ous|al|ic|ly|able|ity|ment|ness)|a?t?ion|.?")


def rules(corpus: Corpus) -> Iterator[Rule]:
    for term, near in _neighbourhoods(corpus):
        long = next((other for other, _ in near[:5] if _abbreviates(corpus, term, other)), None)
        for other, rank in near:
            has_reason = other is long or (rank < 3 and _share_sense(corpus, term, other))
            if has_reason and not is_contrasted(corpus, term, other):
                kind: RuleKind = "abbreviation" if other is long else "synonym"
                yield Rule(term.text, other.text, kind, True, term.count + other.count)


def _neighbourhoods(corpus: Corpus) -> Iterator[tuple[Term, list[tuple[Term, int]]]]:
    """Each term with those of its neighbours that have it for a neighbour too, and the worse of the two ranks."""
    terms = _terms(corpus)
    nearest = _nearest(corpus, terms)
    for place, term in enumerate(terms):
        mutual = ((rank, other) for rank, other in enumerate(nearest[place]) if place in nearest[other])
        near = ((terms[other], max(rank, nearest[other].index(place))) for rank, other in mutual)
        # Terms with a word in common share their uses, or are two kinds of one thing.
        yield term, [pair for pair in near if set(words_in(term.text)).isdisjoint(words_in(pair[0].text))]


def _terms(corpus: Corpus) -> list[Term]:
    """The commonest plain words and phrases."""
    usable = (corpus.counts >= _FEWEST) & (corpus.term_rows >= 0) & (corpus.kinds & (Kind.EMPTY | Kind.NAME) == 0)
    names = corpus.names.tolist()
    numbers = [
        number
        for number in top(corpus.counts * usable, int(usable.sum())).tolist()
        if (name := names[number]).islower() and _WORDS.fullmatch(name) and STOP_WORDS.isdisjoint(name.split())
    ]
    return [term_at(corpus, number) for number in numbers[:_MOST_TERMS]]


def _nearest(corpus: Corpus, terms: list[Term]) -> list[list[int]]:
    """For each term, the places of its nearest among the others."""
    rows = corpus.term_rows[[term.number for term in terms]]
    vectors = np.hstack([space.vectors(rows) for space in corpus.spaces])
    nearest: list[list[int]] = []
    starts = range(0, len(terms), _BLOCK)
    for start in track(starts, "Comparing terms", len(starts)):
        for place, scores in enumerate(vectors[start : start + _BLOCK] @ vectors.T, start):
            nearest.append([other for other in top(scores, _NEAREST + 1).tolist() if other != place])
    return nearest


def _abbreviates(corpus: Corpus, short: Term, long: Term) -> bool:
    """A word's opening (config) or its consonants (msg), but not its stem (unmap), nor another word (door)."""
    letters, word, listed = short.text, long.text, corpus.wordnet.words
    if not (3 <= len(letters) <= 6 and (letters + word).isalpha() and letters[0] == word[0]):
        return False
    if word.startswith(letters):
        fits = not _SUFFIXES.fullmatch(word[len(letters) :])
    else:
        fits = not re.search("[aeiou]", letters[1:]) and bool(re.match(".*".join(letters), word))
    return fits and word in listed and letters not in listed and sum(closeness(corpus, short, long)) >= 0.6


def _share_sense(corpus: Corpus, term: Term, other: Term) -> bool:
    """Whether WordNet has each of them mostly mean the other, and the corpus bears that out."""
    wordnet = corpus.wordnet
    synsets = list(shared_synsets(wordnet, term.text, other.text))
    if not synsets or "-" in term.text + other.text:
        return False
    least = min(_LEAST_SHARES.get(POS[pos], np.inf) for pos in wordnet.synset_pos[synsets].tolist())
    senses = wordnet.senses(term.text), wordnet.senses(other.text)
    share = min(wordnet.sense_prior[row[np.isin(wordnet.sense_synset[row], synsets)]].sum() for row in senses)
    positional, topical = closeness(corpus, term, other)
    return bool(share >= least) and positional >= 0.4 and topical >= 0.2
