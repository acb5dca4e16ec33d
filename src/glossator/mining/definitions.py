"""The sentences in which a corpus defines a term."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from glossator.base.tables import Array, top
from glossator.corpus.lookup import Term
from glossator.corpus.stream import Style
from glossator.corpus.view import Corpus
from glossator.mining import cues
from glossator.mining.cues import ARTICLES, COPULAS, DASHES, NAMING, QUOTES, word_set
from glossator.mining.genus import DETERMINERS, parts_of_speech, phrase_from, phrase_until
from glossator.results import Example
from glossator.wordnet import WordNet

_MOST_READ = 12
_HEDGES = word_set("also just simply basically essentially thus therefore often sometimes usually commonly")
# Words with which "X is a ..." passes a remark on X, and does not say what it is.
_REMARKS = word_set(
    "same only default first last next following best better good bad main most least case result problem reason "
    "exception idea example choice bit little lot few latter former other possible preferred recommended right correct "
    "current new old cause key major important candidate target subject focus issue requirement "
    "powerful useful fundamental unique common pointer number size subset user pain"
)
_POINTERS = word_set("this these that it they we you i here there see note if when")
_VERBS = {"refers to": 0.85, "refer to": 0.6, "means": 0.6, "denotes": 0.7, "stands for": 0.55, "consists of": 0.4}
_VERBS |= {"represents": 0.5, "represent": 0.4, "describes": 0.35}

Reading = tuple[float, tuple[str, ...]]
"""A score and a genus."""


@dataclass(frozen=True)
class Definition:
    position: int
    """Of the term's use."""
    span: tuple[int, int]
    """The first and end positions of the defining sentence. In a definition list, it opens the next paragraph."""
    genus: tuple[str, ...]
    """The defining noun phrase in lower case, head last and as inflected; or the verb. It may be empty."""
    score: float
    """From 0 to 1. Below about 0.4 the sentence tells something of the term, but seldom what it is."""


def definitions(corpus: Corpus, term: Term, most: int = _MOST_READ) -> list[Definition]:
    """Best first, from the `most` uses that look likeliest."""
    positions = _likely(corpus, term, most)
    if not len(positions):
        return []
    styles = corpus.stream.styles(positions).tolist()
    found = (_read(corpus, term, position, style) for position, style in zip(positions.tolist(), styles, strict=True))
    return sorted((one for one in found if one), key=lambda one: (-one.score, one.position))


def example(corpus: Corpus, term: Term, definition: Definition) -> Example:
    """The sentence to show. The term of a definition list is put in front of its definition."""
    shown = corpus.example(definition.position, term.length)
    if definition.span[0] <= definition.position:
        return shown
    return replace(shown, text=f"{shown.text.rstrip(':')}: {corpus.stream.text(*definition.span)}")


def _likely(corpus: Corpus, term: Term, most: int) -> Array:
    around = cues.surroundings(corpus, term)
    before, after = around.before, around.after
    article = before[0] & cues.ARTICLE > 0
    lead, second = np.where(article, before[1:], before[:2])
    opens = np.where(lead & cues.ARTICLE, second, lead) & cues.BREAK > 0  # "The term X" too
    verb = after & (cues.IS | cues.MEANS) > 0
    bracketed = (before[0] & cues.OPEN > 0) & (after[0] & cues.CLOSE > 0)
    aside = after[0] & (cues.OPEN | cues.COMMA | cues.DASH) > 0
    named = (lead & cues.CALLED > 0) | ((lead & cues.OR > 0) & (second & cues.AS > 0))
    listed = (before[0] & cues.PARAGRAPH > 0) & (after[0] & (cues.PARAGRAPH | cues.DASH) > 0)
    promise = (
        verb[0] * (3 * opens + (lead & cues.COMMA > 0)) * (1 + (after[1] & cues.ARTICLE > 0))
        + 5 * (bracketed & verb[1])
        + 4 * (named & (after[0] & cues.MARK > 0))
        + 2 * (listed | (opens & (after[0] & cues.OPEN > 0)))
        + (aside & (after[1] & (cues.ARTICLE | cues.OR) > 0))
    )
    places = promise.nonzero()[0]
    return around.positions[places if len(places) <= most else places[top(promise[places], most)]]


def _read(corpus: Corpus, term: Term, position: int, style: int) -> Definition | None:
    first, end = corpus.stream.sentence(position)
    written, start = cues.words_between(corpus, first, end), position - first
    words = [word.lower() for word in written]
    weight = 1 if cues.is_cased_like(written[start], term.text.split()[0]) else 0.55
    left, right = words[:start], words[start + term.length :]
    if left and right and left[-1] in QUOTES and right[0] in QUOTES:
        left, right, style = left[:-1], right[1:], style | Style.EMPHASIS.value
    if right[:1] == ["-"] and corpus.stream.glued(np.array(position + term.length + 1)):
        return None  # a command and its option
    if not left and _past_brackets(right) in ([], [":"]):
        return _listed(corpus, term, position, end, style, weight)
    score, genus = max(_readings(corpus.wordnet, left, right), default=(0.0, ()))
    if left == ["the"] and right[:1] != ["("] and not style & Style.EMPHASIS.value:
        weight *= 0.7  # "The timestamp is a ..." is mostly about one in particular
    if left and written[0].islower():
        weight *= 0.7  # the tail of a sentence
    if genus == tuple(words[start : start + term.length]) or any("_" in word for word in genus[-1:]):
        return None
    score *= weight * _fitness(words, genus) * (1.15 if style & Style.EMPHASIS.value else 1)
    return Definition(position, (first, end), genus, round(min(score, 1.0), 3)) if score else None


def _listed(corpus: Corpus, term: Term, position: int, end: int, style: int, weight: float) -> Definition | None:
    """A term that stands alone, above the paragraph that may define it."""
    if not style & (Style.TERM.value | Style.HEADING.value | Style.EMPHASIS.value) or end + 1 >= len(corpus.stream):
        return None
    span = corpus.stream.sentence(end + 1)
    words = [word.lower() for word in cues.words_between(corpus, *span)]
    if len(words) < 3 or corpus.stream.styles(np.array(span[:1]))[0] & (Style.TERM.value | Style.HEADING.value):
        return None
    if f" {term.text.lower()}" in " " + " ".join(words[: term.length + 2]):
        return None  # the sentence has the term for its subject, and is judged by itself
    if words[0] in ("this", "these", "it") and words[1] in COPULAS:
        words = words[2:]
    score, genus = _gloss(corpus.wordnet, words)
    score *= weight * _fitness(words, genus) * (1.2 if style & Style.TERM.value else 0.6)
    score *= 0.6 if style & Style.CODE.value else 1  # an option or a field that only shares the term's name
    return Definition(position, span, genus, round(score, 3)) if score else None


def _readings(wordnet: WordNet, left: list[str], right: list[str]) -> Iterator[Reading]:
    """Each way in which the words on either side of a term can define it."""
    article = left[-1] if left and left[-1] in (*ARTICLES, "each", "to") else ""
    lead = left[:-1] if article else left
    if lead[-2:] == ["the", "term"]:
        lead = lead[:-2]
    if left[-1:] == ["("] and right[:1] == [")"] and len(left) < 9:  # "The write-ahead log (WAL) is"
        if not any(word in _POINTERS or word in ("of", "in", "for", ",") for word in left):
            yield _predicate(wordnet, right[1:])
    elif not lead or (lead[-1] == "," and len(lead) < 8 and lead[0] not in ("if", "when", "where", "unless")):
        score, genus = _predicate(wordnet, _past_alias(_past_brackets(right)))
        yield score * (0.85 if lead else 1) * {"the": 0.8, "a": 1.1, "an": 1.1}.get(article, 1), genus
    if not left and (rest := _past_brackets(right))[:1] and rest[0] in DASHES[:-1]:
        score, genus = _gloss(wordnet, rest[2:] if rest[1:2] == ["-"] else rest[1:])
        yield 0.85 * score, genus
    if not right or not parts_of_speech(wordnet, right[0]):
        yield _named(wordnet, lead)
    if len(right) > 2 and right[0] in (",", "(", "—") and right[1] in ("a", "an"):
        yield _apposed(wordnet, lead, right)


def _predicate(wordnet: WordNet, words: list[str]) -> Reading:
    """From the words after a term that is the subject of its sentence."""
    verb = next((verb for verb in (" ".join(words[:2]), *words[:1]) if verb in _VERBS), "")
    if verb:
        rest = words[verb.count(" ") + 1 :]
        if "as" in rest[:5] and verb.startswith("refer"):  # "Netlink refers to subsystems as families"
            return 0, ()
        if rest[:1] == ["to"]:
            return _VERBS[verb], tuple(rest[1:2])
        genus = phrase_from(wordnet, rest, 0)
        return _VERBS[verb] * (1 if genus else 0.5), () if verb in ("consists of", "describes") else genus
    if len(words) < 3 or words[0] not in COPULAS:
        return 0, ()
    tense, rest = 1 if words[0] in ("is", "are") else 0.7, words[1:]
    while len(rest) > 2 and (rest[0] in _HEDGES or rest[0].endswith("ly")):
        tense, rest = tense * (0.6 if rest[0] == "also" else 0.95), rest[1:]
    if rest[:2] == ["defined", "as"]:
        return 0.8 * tense, phrase_from(wordnet, rest, 2)
    if rest[0] in ("used", "responsible", "designed", "intended") and rest[1] in ("to", "for"):
        return 0.35 * tense, ()
    if rest[0] == "to" and "v" in parts_of_speech(wordnet, rest[1]):
        return 0.3 * tense, (rest[1],)
    genus = phrase_from(wordnet, rest, 0) if rest[0] != "of" else ()
    if genus and rest[0] in DETERMINERS:
        return tense * (0.85 if rest[0] in ("a", "an", "any") else 0.7), genus
    if genus and words[0] in ("are", "were") and genus[-1].endswith("s"):
        return tense * (0.35 if parts_of_speech(wordnet, genus[0])[0] == "v" else 0.75), genus
    return 0, ()


def _gloss(wordnet: WordNet, words: list[str]) -> Reading:
    """From a definition that stands without its term, as in a dictionary."""
    if len(words) < 2 or words[0] in _POINTERS or "_" in words[0]:
        return 0, ()
    parts = parts_of_speech(wordnet, words[0])
    if words[0] == "to":
        return 0.45, (words[1],)
    if parts[:1] == "v" or ("v" in parts and words[1] in ARTICLES):  # "Holds the rows of a table"
        return 0.35, ()
    genus = phrase_from(wordnet, words, 0)
    if not genus:
        return 0, ()
    following = words[words.index(genus[-1]) + 1 :][:1]
    if following and following[0] in (*COPULAS, "can", "may", "must", "will", "should", "has", "have", "does"):
        return 0.15, ()  # a whole sentence, about something else
    return (0.75 if words[0] in ("a", "an") else 0.55 if words[0] == "the" else 0.4), genus


def _named(wordnet: WordNet, lead: list[str]) -> Reading:
    """From the words before the term in "... called X"."""
    size = next((len(cue) for cue in (["known", "as"], ["referred", "to", "as"]) if lead[-len(cue) :] == cue), 0)
    if not size and not (lead and lead[-1] in NAMING):
        return 0, ()
    score, end = 0.4 if lead[-1] == "named" else 0.7, len(lead) - (size or 1)
    while end and (lead[end - 1] in (*_HEDGES, ",", "(") or lead[end - 1].endswith("ly")):
        end -= 1
    if not end or lead[end - 1] not in (*COPULAS, "be"):
        genus = phrase_until(wordnet, lead, end)
        return score * (1 if genus else 0.5), genus
    if end > 1 and lead[end - 2] in ("which", "that"):
        return 0.9 * score, phrase_until(wordnet, lead, end - 2 - (lead[end - 3 : end - 2] == [","]))
    genus = phrase_from(wordnet, lead, lead[0] in ("this", "these", "such", "each"))
    vague = lead[0] in _POINTERS or not genus or lead[end - 1] == "were"
    return score * (0.6 if vague else 1), genus


def _apposed(wordnet: WordNet, lead: list[str], right: list[str]) -> Reading:
    """From "X, a ...", unless that goes on with a list, or opens the main clause after "In X,"."""
    genus = phrase_from(wordnet, right, 1)
    if not genus or (lead and lead[-1] == "," and right[0] == ","):
        return 0, ()
    following = [*right[right.index(genus[-1]) + 1 :], "."][0]
    if right[0] == ",":
        opens_clause = (
            lead and "," not in lead and lead[0] not in ARTICLES and parts_of_speech(wordnet, lead[0]) in ("", "r")
        )
        if opens_clause or following in (*COPULAS, *QUOTES, "and", "or", "can", "may", "will", "must", "should", "has"):
            return 0, ()
    modified = lead and parts_of_speech(wordnet, lead[-1])[:1] in ("n", "a")  # the apposition is to a longer phrase
    crowded = right[0] == "," and (following == "," or any(word in (",", ";") for word in lead[-12:]))
    return (0.25 if modified else 0.5) * (0.7 if crowded and lead else 1), genus


def _past_brackets(words: list[str]) -> list[str]:
    return words[words.index(")") + 1 :] if words[:1] == ["("] and ")" in words else words


def _past_alias(words: list[str]) -> list[str]:
    """Skips ", or Y," and ", also known as Y,"."""
    is_alias = words[:1] == [","] and words[1:2] in (["or"], ["also"]) and "," in words[2:10]
    return words[words.index(",", 2) + 1 :] if is_alias else words


def _fitness(words: list[str], genus: tuple[str, ...]) -> float:
    """Lowers remarks, questions, and sentences too short, long or full of symbols to serve as a definition."""
    plain = sum(word[0].isalpha() for word in words)
    fitness = min(1, 0.4 + plain / 15) * min(1, 50 / len(words)) * min(1, 1.4 * plain / len(words))
    fitness *= 0.7 if words[:2] in (["for", "example"], ["note", ":"]) or words[0] in ("if", "when") else 1
    return fitness * (0.5 if _REMARKS.intersection(genus) else 1) * {"?": 0.2, ".": 1}.get(words[-1], 0.85)
