"""What acronyms stand for, after Schwartz and Hearst (2003): a long form beside a short one, whose letters it has."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from glossator.base.tables import Array, spans, top
from glossator.corpus.lookup import Term, find
from glossator.corpus.stream import BREAKS
from glossator.corpus.view import Corpus
from glossator.english.spelling import key_of
from glossator.mining import cues
from glossator.text.stopwords import STOP_WORDS

_SHORT = re.compile(r"(?=.*[^\W\d_])[^\W_][\w/&.+-]{1,11}")
_PARTS = re.compile(r"[^\W_]+")
_ENDS = frozenset([*BREAKS, *"()[];:.=<>{}|", "is", "are", "was", "were"])
_LINKS = frozenset([*cues.DASHES, *cues.QUOTES, *cues.ARTICLES, *BREAKS[:1], "(", "[", ",", "or", "is", "means"])
_MOST_READ, _MOST_SEARCHED = 24, 40
# What it costs to take a letter from inside a word, and to take none from a word.
_INSIDE, _SKIPPED, _SKIPPED_STOP, _DEAREST = 0.3, 0.8, 0.1, 1.6
_NEAR = 250  # tokens
_LOWER_CASE = 32  # the bit that makes an ASCII capital small
_WIDELY_USED = 200


def expansion(corpus: Corpus, term: Term) -> str | None:
    """What most of the corpus's own statements say that a term stands for; or else the phrase with its initials."""
    if term.length > 1 or not _SHORT.fullmatch(term.text):
        return None
    votes = list(_stated(corpus, term))
    long = _majority(votes)
    # A passing statement on a common acronym may be about a rare namesake.
    is_name = long and long.istitle() and long.count(" ") > 1
    in_passing = not is_name and len(votes) < 3 and term.count > _WIDELY_USED
    if not long or (in_passing and find(corpus, long).count < term.count / _WIDELY_USED):
        return _majority(_by_initials(corpus, term))
    return long


def acronym(corpus: Corpus, term: Term) -> str | None:
    """The short form that the corpus gives for a term, as in "write-ahead log (WAL)" or "WAL (write-ahead log)"."""
    around = cues.surroundings(corpus, term)
    follows = (around.after[0] & cues.OPEN > 0) & (around.after[2] & (cues.CLOSE | cues.COMMA) > 0)
    precedes = (around.before[0] & cues.OPEN > 0) & (around.after[0] & cues.CLOSE > 0)
    places = np.concatenate([around.positions[follows] + term.length + 1, around.positions[precedes] - 2])
    shorts = [_singular(corpus.forms[form]) for form in corpus.stream.at(places[: 2 * _MOST_READ]).tolist()]
    words = tuple(term.text.split())
    for short, times in Counter(shorts).most_common():
        dearest = _DEAREST if times > 1 and len(short) > 2 else _INSIDE
        if _SHORT.fullmatch(short) and not short.islower() and _cost(short, words) < dearest:
            return short
    return None


def _stated(corpus: Corpus, term: Term) -> Iterator[tuple[str, float]]:
    """Long forms and their votes, which count for more where the term is much used."""
    around = cues.surroundings(corpus, term)
    before, after = around.before, around.after
    trails = (before[0] & (cues.OPEN | cues.OR) > 0) & (after[0] & (cues.CLOSE | cues.COMMA) > 0)
    opening = np.where(before[0] & cues.ARTICLE, before[1], before[0]) & cues.BREAK > 0
    glossed = opening & (after[0] & (cues.DASH | cues.PARAGRAPH | cues.IS | cues.COMMA) > 0)
    said = (after[0] & (cues.MEANS | cues.IS) > 0) & ((after[1] | after[2]) & cues.FOR > 0)
    opens = (after[0] & cues.OPEN > 0) & ((after[1] | after[2]) & cues.CLOSE == 0)
    promise = 4 * said + trails * (1 + 2 * (before[0] & cues.OPEN > 0)) + 2 * opens + glossed
    promise += glossed & (after[1] & cues.ARTICLE > 0)
    places = promise.nonzero()[0]
    # The letters of an ordinary word are found in many a phrase by chance.
    is_word = (term.text.islower() or term.text.istitle()) and term.text.lower() in corpus.wordnet.words
    reach = min(len(term.text) + 5, 2 * len(term.text) + 1)
    if len(places) > _MOST_READ // 4:  # most are asides with no word that could open the long form
        steps = np.where(trails[places, None], np.arange(-reach - 1, 0), np.arange(reach + 1).clip(1, 5))
        initials = _initials(corpus, around.positions[places, None] + steps)
        first = term.text.lower().encode()[0] | _LOWER_CASE
        places = places[((initials == first) | (first == ord("x"))).any(axis=1)]
    for place in places[top(promise[places], _MOST_READ)].tolist() if len(places) else ():
        position = int(around.positions[place])
        written = cues.words_between(corpus, position, position + 1)[0]
        if not (term.text.islower() or cues.is_cased_like(written, term.text)):
            continue
        stretches = (_ending if trails[place] else _starting)(corpus, position, reach)
        sure = said[place] or before[0, place] & cues.OPEN or opens[place]
        dearest = _DEAREST if sure and not is_word else 0.95 if term.text.isupper() else 0.25
        cost, start, end = min(((_cost(term.text, words), *span) for words, span in stretches), default=(dearest, 0, 0))
        long = corpus.stream.text(start, end) if cost < dearest else ""
        if long and not (is_word and (len(term.text) < 3 or long[1:].islower())):
            if written == term.text + "s" and (lemmas := corpus.wordnet.lemmas(last := long.split()[-1], "n")):
                long = long.removesuffix(last) + last[0] + min((lemma for lemma, _ in lemmas), key=len)[1:]
            company = np.diff(term.positions.searchsorted([position - 10 * _NEAR, position + 10 * _NEAR])).item()
            yield long, (2 if sure else 1) / (1 + cost) * math.sqrt(company)


Stretch = tuple[tuple[str, ...], tuple[int, int]]


def _ending(corpus: Corpus, position: int, reach: int) -> Iterator[Stretch]:
    """The stretches that end before the bracket or the "or" in front of a use."""
    first = max(position - reach - 2, 0)
    words = cues.words_between(corpus, first, position)
    while words and words[-1] in (*cues.QUOTES, "(", "[", ",", "or", "as"):
        words.pop()
    for start in reversed(range(len(words))):
        if words[start] in _ENDS:
            break
        yield tuple(words[start:]), (first + start, first + len(words))


def _starting(corpus: Corpus, position: int, reach: int) -> Iterator[Stretch]:
    """The stretches that start after a use and the words that link it to its long form."""
    words = cues.words_between(corpus, position + 1, position + reach + 6)
    start = words.index("for") + 1 if "for" in words[1:4] and words[0] in ("is", "stands", "(") else 0
    while start < len(words) and words[start].lower() in _LINKS:
        start += 1
    for end in range(start, len(words)):
        if words[end] in _ENDS:
            break
        yield tuple(words[start : end + 1]), (position + 1 + start, position + 2 + end)


def _cost(short: str, words: Sequence[str]) -> float:
    """How far the short form is from being the plain initials of these words."""
    opening = words[0].lower()
    if not opening.startswith((short[0].lower(), "ex")) or opening in STOP_WORDS or not words[-1][-1].isalnum():
        return _DEAREST
    letters = "".join(_PARTS.findall(_singular(short))).lower()
    long = " ".join(words)
    parts = tuple(_PARTS.findall(long.lower()))
    if "_" in long or words[-1].lower() in STOP_WORDS or len(long) < len(letters) + 4:
        return _DEAREST
    if any(part.startswith(letters) for part in parts) if len(parts) > 1 else short.islower():
        return _DEAREST
    if [letter.lower() for letter in long if letter.isupper()] == list(letters):  # "eXpress Data Path"
        return 0.05 * len(parts) / len(letters) + _SKIPPED * words[-1].islower()
    return _aligned(letters, parts, True) * (1 if len(letters) > 2 else 2)


@lru_cache(maxsize=1 << 12)
def _aligned(letters: str, parts: tuple[str, ...], first: bool = False) -> float:
    """The cheapest way to draw the letters in order from the parts, each of which gives its initial or nothing."""
    if not parts:
        return _DEAREST if letters else 0.0
    part, rest = parts[0], parts[1:]
    skipping = _SKIPPED_STOP if part in STOP_WORDS else _SKIPPED if letters else 1.75 * _SKIPPED
    best = _DEAREST if first else skipping + _aligned(letters, rest)
    if letters[:1] == "x" and part.startswith("ex"):  # XML
        part = part[1:]
    at = -1
    for taken, letter in enumerate(letters if letters[:1] == part[0] else ""):
        if (at := part.find(letter, at + 1)) < 0:
            break
        best = min(best, _INSIDE * taken + _aligned(letters[taken + 1 :], rest))
    return best


def _singular(short: str) -> str:
    return short[:-1] if short.endswith("s") and short[:-1].isupper() else short


def _majority(votes: Iterable[tuple[str, float]]) -> str | None:
    """Spellings that differ in case, hyphens or number vote together, and the commonest of them is given."""
    groups: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text, vote in votes:
        groups[key_of(text).removesuffix("s")][text] += vote
    if not groups:
        return None
    spellings = max(groups.values(), key=lambda group: sum(group.values()))
    return max((text for text in spellings if text[:-1] not in spellings), key=spellings.__getitem__)


def _by_initials(corpus: Corpus, term: Term) -> Iterator[tuple[str, float]]:
    """Words near an acronym that have its initials: a name in capitals, or a phrase that keeps to those places."""
    short = term.text
    if not (term.count and short.isascii() and short.isalpha() and short.isupper() and len(short) > 2):
        return
    if len(short) > 3 and short.lower() in corpus.wordnet.words:
        return
    uses = term.sample(_MOST_SEARCHED)
    firsts = np.maximum(uses - _NEAR, np.r_[0, uses[:-1] + _NEAR])
    positions = spans(firsts, uses + _NEAR - firsts)[1]
    initials = _initials(corpus, positions)
    steps = np.arange(len(short))
    starts = np.flatnonzero(initials == ord(short[0].lower()))
    rows = initials.take(starts[:, None] + steps, mode="clip")
    fits = np.isin(rows, list(short.lower().encode()), kind="table").cumprod(axis=1) & (rows == ord(short[-1].lower()))
    at, lasts = np.nonzero(fits[:, len(short) - 2 :])  # a hyphen may join two of the words
    stretches = zip(positions[starts[at]].tolist(), (lasts + len(short) - 1).tolist(), strict=True)
    for words, times in Counter(tuple(cues.words_between(corpus, at, at + size)) for at, size in stretches).items():
        long = " ".join(words)
        if _cost(short, words) < _SKIPPED_STOP and not any(word.lower() in STOP_WORDS for word in words):
            if all(word[0].isupper() and not word.isupper() for word in words):
                yield long, times
            elif times > 2 and _keeps_to(corpus, corpus.keys.find(long.lower()), term):
                yield long, times / 2


def _initials(corpus: Corpus, positions: Array) -> Array:
    spellings = corpus.forms.text
    return spellings.values[spellings.offsets[corpus.stream.at(positions)]] | _LOWER_CASE


def _keeps_to(corpus: Corpus, phrase: int, term: Term) -> bool:
    """Whether most uses of a phrase are near those of a term, and far more than chance would have it."""
    if phrase < 0:
        return False
    positions = corpus.uses[phrase]
    later = term.positions.searchsorted(positions)
    gaps = np.abs(term.positions.take([later - 1, later], mode="clip") - positions).min(axis=0)
    chance = np.minimum(np.diff(term.positions), 2 * _NEAR).sum() / len(corpus.stream)
    return bool(np.mean(gaps < _NEAR) >= max(0.6, 5 * chance))
