"""Finds the noun phrase that says what kind of thing a term is, with WordNet's parts of speech for a tagger."""

from collections.abc import Sequence
from functools import lru_cache

from glossator.mining.cues import ARTICLES, QUOTES, word_set
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import WordNet

DETERMINERS = frozenset([*ARTICLES, "any", "one", "some", "another"])
_SEEN_THROUGH = word_set("kind type sort form class variety species family superfamily member example instance piece")
_NAMES = word_set("name term word")
_SHORT_FORMS = word_set("abbreviation acronym shorthand synonym")
_PREPOSITIONS = word_set("like using including containing consisting called named known unlike whereby wherein")
_LONGEST = 9


@lru_cache(maxsize=1 << 16)
def parts_of_speech(wordnet: WordNet, word: str) -> str:
    """Those that a lower-case word can have, likeliest first. A word that WordNet lacks is taken for a noun."""
    if word in STOP_WORDS or word in _PREPOSITIONS or not any(map(str.isalpha, word)) or word[0] in "<'":
        return ""
    listed = "".join(pos for _, pos in wordnet.lemmas(word))
    if listed or not word.endswith(("ed", "ing", "ly", "able", "ic", "al")):
        return listed or "n"
    if word.endswith("ing"):
        return "an" if "-" in word else "nv"
    return "r" if word.endswith("ly") else "v" if word.endswith("ed") and "-" not in word else "a"


def phrase_from(wordnet: WordNet, words: Sequence[str], start: int) -> tuple[str, ...]:
    """The noun phrase that starts at `start`, without its determiner, up to its head. Empty if there is none."""
    while start < len(words) and (words[start] in DETERMINERS or words[start] in ("of", "very", "most", "more")):
        start += 1
    phrase: list[str] = []
    head = end = 0
    for at in range(start, min(start + _LONGEST, len(words))):
        word, following = words[at], words[at + 1] if at + 1 < len(words) else "."
        parts = parts_of_speech(wordnet, word)
        if word in QUOTES or (not head and word.isdigit()):
            continue
        joins = word in (",", "and", "or") and phrase and parts_of_speech(wordnet, phrase[-1])[0] != "n"
        if joins and (not head or parts_of_speech(wordnet, following)[:1] in ("a", "r")):  # "a small, fast cache"
            continue
        if not parts or (head and _ends_phrase(wordnet, phrase[-1], word, following)):
            break
        phrase.append(word)
        if "n" in parts:
            head, end = len(phrase), at + 1
    if head and end < len(words):
        noun = phrase[head - 1].removesuffix("s") if phrase[head - 1] not in _SEEN_THROUGH else phrase[head - 1]
        if noun in _SHORT_FORMS and words[end] in ("of", "for"):
            return phrase_from(wordnet, words, end + 1)
        if (noun in _SEEN_THROUGH and words[end] == "of") or (noun in _NAMES and words[end] == "for"):
            return phrase_from(wordnet, words, end + 1) or tuple(phrase[:head])
    return tuple(phrase[:head])


def phrase_until(wordnet: WordNet, words: Sequence[str], end: int) -> tuple[str, ...]:
    """The noun phrase whose head stands just before `end`."""
    start = end
    while start > max(end - 3, 0) and parts_of_speech(wordnet, words[start - 1])[:1] in ("n", "a"):
        start -= 1
    return tuple(words[start:end]) if start < end and "n" in parts_of_speech(wordnet, words[end - 1]) else ()


def _ends_phrase(wordnet: WordNet, previous: str, word: str, following: str) -> bool:
    """Whether a word that follows a possible head starts a clause: "a lock held by", "a file listing the"."""
    if parts_of_speech(wordnet, previous)[0] != "n":
        return False
    parts = parts_of_speech(wordnet, word)
    if parts[0] == "r" or (previous.endswith("s") and not previous.endswith(("ss", "us", "is", "ics"))):
        return True
    if word.endswith("ing") and "v" in parts:
        return following in DETERMINERS or ("n" not in parts and parts_of_speech(wordnet, following)[:1] != "n")
    if "n" not in parts or (parts[0] != "n" and word.endswith(("ed", "en", "lt", "nd", "ble"))):
        return parts_of_speech(wordnet, following)[:1] != "n"
    return word.endswith("s") and "v" in parts and following in DETERMINERS
