"""The spellings of a run: which one heads its entry, and which are variants."""

import re
from collections import Counter

import numpy as np

from glossator.corpus.stream import SENTENCE_END
from glossator.mining.defining.passages import PassageReader
from glossator.mining.outline import LABEL
from glossator.mining.uses import Uses
from glossator.mining.word_classes import PLURAL
from glossator.ranking.candidates import best_each

_SAMPLE = 200  # uses
_OPENING = 0.02  # the vote of a use whose capitals may be only those of a sentence or a heading
_PLURAL = 0.15
_USUAL = 0.1  # of the uses


def head_words(reader: PassageReader, uses: Uses) -> list[str]:
    """The usual spelling of each term, in the singular if that is not rare."""
    uses, stream, classes = uses.sampled(_SAMPLE), reader.stream, reader.classes
    first, last = classes.at(uses.starts), classes.at(uses.ends - 1)
    is_forced = (stream.at(uses.starts - 1) <= SENTENCE_END) | (stream.styles(uses.starts) & LABEL > 0)
    votes = np.where(is_forced & classes.is_capital[first], _OPENING, 1)
    votes = votes * np.where(classes.endings[last] == PLURAL, _PLURAL, 1)
    lengths = uses.ends - uses.starts
    spellings = ((uses.owners * classes.size + first) * classes.size + last) * (lengths.max() + 1) + lengths
    _, rows, which = np.unique(spellings, return_index=True, return_inverse=True)
    best = best_each(uses.owners[rows], np.bincount(which, votes), 1)[0]
    always_forced = np.bincount(which, ~is_forced)[best] == 0
    texts = map(stream.text, uses.starts[rows[best]].tolist(), uses.ends[rows[best]].tolist())
    return [_unforced(reader, text) if forced else text for text, forced in zip(texts, always_forced, strict=True)]


def variants_of(reader: PassageReader, head: str, uses: Uses) -> tuple[str, ...]:
    """One term's other spellings, commonest first. Capitals alone make a variant only if they are usual."""
    uses = uses.sampled(_SAMPLE)
    rows = reader.tokens(uses.starts, uses.ends, int((uses.ends - uses.starts).max()))
    _, firsts, times = np.unique(rows, axis=0, return_index=True, return_counts=True)
    written: Counter[str] = Counter()
    for first, count in zip(firsts.tolist(), times.tolist(), strict=True):
        written[reader.stream.text(uses.starts[first], uses.ends[first])] += count
    shown = {head.lower(): head}
    for text, count in written.most_common():
        is_titled = all(word[1:] == word[1:].lower() for word in re.split("[ -]", text))
        is_usual = not is_titled and count > _USUAL * len(uses)
        if text != head and text[0].isalnum() and (is_usual or not (text.isupper() and head.islower())):
            plain = text.lower() if is_titled and head.islower() else text
            shown.setdefault(text if is_usual else text.lower(), plain)
    return tuple(dict.fromkeys(shown.values()))[1:]


def _unforced(reader: PassageReader, text: str) -> str:
    """Without the capitals of words that the corpus or WordNet writes in lower case."""
    corpus = reader.corpus

    def lowered(match: re.Match[str]) -> str:
        word, wordnet = match[0].lower(), corpus.wordnet
        senses = [wordnet.senses(lemma) for lemma, _ in wordnet.lemmas(word)]
        is_common = word in corpus.forms or any(not wordnet.sense_capital[own].all() for own in senses)
        return word if is_common else match[0]

    return re.sub(r"\b[A-Z][a-z]+\b(?!'s)", lowered, text)
