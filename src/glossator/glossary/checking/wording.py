"""Words to change in the text: a term's rarer spellings, and the terms that a reviewer has marked to avoid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term
from glossator.corpus.stream import Style
from glossator.corpus.view import Corpus
from glossator.english.frequencies import RAREST, rate_of
from glossator.english.spelling import key_of
from glossator.glossary.checking.prose import Prose
from glossator.glossary.checking.results import Finding
from glossator.glossary.checking.rulings import Rulings
from glossator.glossary.results import Decision
from glossator.mining.variants import is_identifier, opens_with_verb

_FEWEST = 5  # uses of all spellings
_CLEAR_MAJORITY = 3
_PREFIX = re.compile("(?:non|multi|semi|sub|anti|pre|self) ", re.I)
_DESCRIBES = re.compile("(?:new|old|full|one|two|three|four|six|eight) ", re.I)  # a new line is no newline
_INNER_CAPITAL = re.compile(r"[A-Za-z]?[a-z]+[A-Z][A-Za-z]*")


def avoided(prose: Prose, decisions: Sequence[Decision]) -> Iterator[Finding]:
    for decision in decisions:
        for term in decision.avoid:
            uses = prose.outside_code(_avoided_uses(prose, term, decision.term))
            for place in prose.places(uses):
                message = f"avoid {term!r}; use {decision.term!r}"
                yield Finding("avoided", term, message, place.file, place.line, decision.term, (place,))


def _avoided_uses(prose: Prose, term: str, preferred: str) -> Array:
    """In every spelling and inflection, unless it is only the spelling or the case that is to change."""
    corpus, own = prose.corpus, prose.spellings.term(term)
    if term.lower() == preferred.lower():
        written = (corpus.stream.text(at, at + own.length) for at in own.positions.tolist())
        return own.positions[np.array([text.removesuffix("s") == term.removesuffix("s") for text in written], bool)]
    if key_of(term) == key_of(preferred):
        return own.positions
    inflected = [prose.spellings.term(term.removesuffix("e") + ending).positions for ending in ("ed", "ing")]
    uses = np.unique(np.concatenate([prose.uses(term), *map(prose.outside_glossary, inflected)]))
    # "log" may be the term to avoid, and "write-ahead log" the one to use.
    whole = prose.spellings.term(preferred)
    return uses[~np.isin(uses, whole.positions[:, None] + np.arange(whole.length))]


def spelt_otherwise(prose: Prose, rulings: Rulings) -> Iterator[Finding]:
    """The spelling to keep is the glossary's, or else the commonest."""
    for group in [*_in_prose(prose), *_cased(prose)]:
        listed = (rulings.spelling(group[0].text) or "").lower()
        usual = next((term for term in group if term.text.lower() == listed), group[0])
        if sum(term.count for term in group) < _FEWEST:
            continue
        for other in group:
            uses = other.positions if other is usual else _in_the_same_role(prose.corpus, usual, other)
            if other is not usual and len(uses) and not rulings.excuses(other.text):
                message = f"{other.text!r} ({_times(other)}) is also spelt {usual.text!r} ({_times(usual)})"
                places = prose.places(uses)
                yield Finding("spelling", other.text, message, places[0].file, places[0].line, usual.text, places)


def _in_prose(prose: Prose) -> Iterator[list[Term]]:
    """The name of a class or an option is no spelling of the words that it is made of."""
    corpus = prose.corpus
    for group in prose.spellings.groups():
        terms = [_at(term, prose.outside_code(term.positions)) for term in group if not is_identifier(corpus, term)]
        terms = [term for term in terms if term.count and not _is_placeholder(corpus, term, group)]
        if len(terms) > 1 and not any(_DESCRIBES.match(term.text) for term in terms):
            yield sorted(terms, key=lambda term: -term.count)


def _is_placeholder(corpus: Corpus, term: Term, group: list[Term]) -> bool:
    """Two words run together, which English does not know, in italics or as a command: *branchname*, sendemail."""
    if not term.text.isalpha() or rate_of(term.text.lower()) > RAREST:
        return False
    is_marked = np.mean(corpus.stream.styles(term.positions) & (Style.EMPHASIS | Style.TERM) > 0) >= 0.5
    return bool(is_marked) or any(opens_with_verb(corpus, other) for other in group if not other.text.isalpha())


def _cased(prose: Prose) -> Iterator[list[Term]]:
    """A name with a capital inside it, and the same with another: GitHub and Github."""
    corpus = prose.corpus
    for text in corpus.forms.tolist(corpus.lexicon_size):
        if _INNER_CAPITAL.fullmatch(text) and (plain := corpus.forms.find(text.capitalize())) >= 0:
            name = prose.spellings.term(text)
            uses = prose.outside_code(name.positions)
            usual, other = (uses[corpus.stream.at(uses) == form] for form in (corpus.forms.find(text), plain))
            if len(usual) >= _CLEAR_MAJORITY * len(other) > 0 and text.lower() not in corpus.wordnet.words:
                yield [replace(_at(name, usual), text=text), replace(_at(name, other), text=text.capitalize())]


def _in_the_same_role(corpus: Corpus, usual: Term, other: Term) -> Array:
    """Grammar may ask for a hyphen: a command-line option is given on the command line.

    So a hyphen is missing only before a word that also follows the usual spelling, and one too many only in a noun.
    """
    if usual.text.lower().replace("-", " ") != other.text.lower().replace("-", " ") or usual.length == other.length:
        return other.positions
    if _PREFIX.match(other.text):
        return other.positions
    after = corpus.terms_of(corpus.stream.at(other.positions + other.length))
    is_word = (corpus.kinds[after] & Kind.EMPTY == 0) | (after < 0)
    if other.length < usual.length:
        articles = [corpus.forms.find(word) for word in ("a", "an", "the")]
        return other.positions[~is_word & np.isin(corpus.stream.at(other.positions - 1), articles)]
    usual_after = corpus.terms_of(corpus.stream.at(usual.positions + usual.length))
    return other.positions[is_word & (after >= 0) & np.isin(after, usual_after)]


def _at(term: Term, positions: Array) -> Term:
    return replace(term, count=len(positions), positions=positions)


def _times(term: Term) -> str:
    return "once" if term.count == 1 else f"{term.count:,} times"
