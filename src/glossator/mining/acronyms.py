"""What acronyms stand for, after Schwartz and Hearst (2003): a long form beside a short one, whose letters it has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from glossator.corpus.lookup import Term, term_at
from glossator.corpus.stream import BREAKS
from glossator.corpus.view import Corpus
from glossator.mining import cues
from glossator.tables import Array, top
from glossator.text.stopwords import STOP_WORDS

_SHORT = re.compile(r"(?=.*[^\W\d_])[^\W_][\w/&.+-]{1,11}")
_PARTS = re.compile(r"[^\W_]+")
_ENDS = frozenset([*BREAKS, *"()[];:.=<>{}|", "is", "are", "was", "were"])
_LINKS = frozenset([*cues.DASHES, *cues.QUOTES, *cues.ARTICLES, *BREAKS[:1], "(", "[", ",", "or", "is", "means"])
_MOST_READ = 16
# What it costs to take a letter from inside a word, and to take none from a word.
_INSIDE, _SKIPPED, _SKIPPED_STOP, _DEAREST = 0.3, 0.8, 0.1, 1.6
_NEAR = 400  # tokens
_INITIALS: WeakKeyDictionary[Corpus, Array] = WeakKeyDictionary()


def expansion(corpus: Corpus, term: Term) -> str | None:
    """What most of the corpus's own statements say that a term stands for; or else the phrase with its initials."""
    if term.length > 1 or not _SHORT.fullmatch(term.text):
        return None
    return _majority(_stated(corpus, term)) or _by_initials(corpus, term)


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
    """Long forms and their votes."""
    around = cues.surroundings(corpus, term)
    before, after = around.before, around.after
    trails = (before[0] & (cues.OPEN | cues.OR) > 0) & (after[0] & (cues.CLOSE | cues.COMMA) > 0)
    glossed = (before[0] & cues.BREAK > 0) & (after[0] & (cues.DASH | cues.PARAGRAPH | cues.IS | cues.COMMA) > 0)
    said = (after[0] & (cues.MEANS | cues.IS) > 0) & ((after[1] | after[2]) & cues.FOR > 0)
    opens = (after[0] & cues.OPEN > 0) & ((after[1] | after[2]) & cues.CLOSE == 0)
    promise = 4 * said + trails * (1 + 2 * (before[0] & cues.OPEN > 0)) + 2 * opens + glossed
    places = promise.nonzero()[0]
    # The letters of an ordinary word are found in many a phrase by chance.
    is_word = (term.text.islower() or term.text.istitle()) and term.text.lower() in corpus.wordnet.words
    reach = min(len(term.text) + 5, 2 * len(term.text) + 1)
    for place in places[top(promise[places], _MOST_READ)].tolist() if len(places) else ():
        position = int(around.positions[place])
        stretches = (_ending if trails[place] else _starting)(corpus, position, reach)
        sure = said[place] or before[0, place] & cues.OPEN or opens[place]
        dearest = _DEAREST if sure and not is_word else 0.95 if term.text.isupper() else 0.25
        cost, start, end = min(((_cost(term.text, words), *span) for words, span in stretches), default=(dearest, 0, 0))
        if cost < dearest and not (is_word and len(term.text) < 3):
            yield corpus.stream.text(start, end), (2 if sure else 1) / (1 + cost)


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
    best = _DEAREST if first else _aligned(letters, rest) + (_SKIPPED_STOP if part in STOP_WORDS else _SKIPPED)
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
        groups["".join(_PARTS.findall(text.lower())).removesuffix("s")][text] += vote
    if not groups:
        return None
    spellings = max(groups.values(), key=lambda group: sum(group.values()))
    return max((text for text in spellings if text[:-1] not in spellings), key=spellings.__getitem__)


def _by_initials(corpus: Corpus, term: Term) -> str | None:
    """A phrase is trusted only if it keeps to the acronym's surroundings, far more than chance would have it."""
    if not (term.count and term.text.isascii() and term.text.isalpha() and term.text.isupper()):
        return None
    if not 3 <= len(term.text) <= 7 or (term.text.lower() in corpus.wordnet.words and len(term.text) > 3):
        return None
    covered = np.minimum(np.diff(term.positions), 2 * _NEAR).sum() + 2 * _NEAR
    chance = covered / len(corpus.stream)
    votes: Counter[str] = Counter()
    for number in np.flatnonzero(_initials(corpus) == int.from_bytes(term.text.lower().encode(), "little"))[:8]:
        phrase = term_at(corpus, int(number))
        later = term.positions.searchsorted(phrase.positions)
        gaps = np.abs(term.positions.take([later - 1, later], mode="clip") - phrase.positions).min(axis=0)
        near = int(np.count_nonzero(gaps < _NEAR))
        is_name = all(word[0].isupper() for word in phrase.text.split())
        enough = near >= max(2 if is_name else 4, len(gaps) * max(0.3 if is_name else 0.5, 5 * chance))
        if enough and _cost(term.text, phrase.text.split()) < _INSIDE:
            votes[phrase.text] = near
    return votes.most_common(1)[0][0] if votes else None


def _initials(corpus: Corpus) -> Array:
    """For each term, the first bytes of its words, packed into a number from the low end up."""
    if corpus not in _INITIALS:
        keys = corpus.keys.text
        gaps = np.flatnonzero((keys.values == ord(" ")) | (keys.values == ord("-")))
        owners = keys.offsets.searchsorted(gaps, "right") - 1
        places = np.minimum(np.arange(len(gaps)) - owners.searchsorted(owners) + 1, 7)
        packed = keys.values[keys.offsets[:-1]].astype(np.int64)
        np.bitwise_or.at(packed, owners, keys.values[gaps + 1].astype(np.int64) << 8 * places)
        _INITIALS[corpus] = packed
    return _INITIALS[corpus]
