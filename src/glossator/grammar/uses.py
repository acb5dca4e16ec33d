"""From texts and offsets to uses: words with their lemmas, inflections and neighbours."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from glossator.corpus.contexts import REACH
from glossator.corpus.stream import BREAKS, PARAGRAPH_END, SENTENCE_END
from glossator.corpus.vectors import Vectors
from glossator.corpus.view import Corpus
from glossator.english.inflection import inflection_of
from glossator.english.tagging import Tagger
from glossator.grammar.target import Target
from glossator.text.clean import clean
from glossator.text.stopwords import STOP_WORDS
from glossator.text.tokens import tokenize
from glossator.wordnet import stems

_LONGEST_PHRASE = 4
_WORD = re.compile(r"(?=.*[^\W\d_].*[^\W_])\w[\w.+#&-]*|[^\W\d_]+'[^\W\d_]{3,}")  # no number, address or contraction


class Passage:
    """A text's tokens, with a break between sentences and `REACH` of them at either end."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens, self.starts, self.ends = [BREAKS[PARAGRAPH_END]] * REACH, [0] * REACH, [0] * REACH
        self._cuts = [0]
        for token in tokenize(text):
            if token.opens_sentence and len(self.tokens) > REACH:
                self._add(BREAKS[SENTENCE_END], token.start, token.start)
                self._cuts.append(token.start)
            self._add(token.text or "?", token.start, token.end)
        for _ in range(REACH):
            self._add(BREAKS[PARAGRAPH_END], len(text), len(text))
        self._cuts.append(len(text))

    def _add(self, token: str, start: int, end: int) -> None:
        self.tokens.append(token)
        self.starts.append(start)
        self.ends.append(end)

    def around(self, start: int, end: int) -> tuple[list[str], list[str]]:
        """`REACH` tokens before and after some characters, nearest first. The rest of a cut token is a token."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end)
        before, after = self.tokens[first - REACH : first][::-1], self.tokens[last : last + REACH]
        if rest := self.text[self.starts[first] : start].strip("-"):
            before = [rest, *before[:-1]]
        if rest := self.text[end : self.ends[last - 1]].strip("-"):
            after = [rest, *after[:-1]]
        return before, after

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """The offsets of the sentence or sentences that hold these characters."""
        return self._cuts[bisect_right(self._cuts, start) - 1], self._cuts[bisect_left(self._cuts, end)]


@dataclass(frozen=True, slots=True)
class Use:
    target: Target
    lemma: str  # in lower case
    pos: str
    inflection: str
    before: list[str]  # nearest first
    after: list[str]
    sentence: tuple[int, int]

    @property
    def sides(self) -> tuple[str, str]:
        """The sentence's text before the word, and after it."""
        target = self.target
        return target.text[self.sentence[0] : target.start], target.text[target.end : self.sentence[1]].rstrip()


class Parser:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.tagger = Tagger(corpus.wordnet)
        self.vectors = Vectors(corpus)
        self.form = lru_cache(1 << 18)(corpus.forms.find)

    def count(self, form: str) -> int:
        """How often the corpus has this very spelling."""
        number = self.form(form)
        return self.corpus.form_counts.item(number) if number >= 0 else 0

    def uses(self, targets: Sequence[Target]) -> list[Use]:
        passages = {text: Passage(text) for text in {target.text for target in targets}}
        return [self._use(passages[target.text], target) for target in targets]

    def content(self, text: str) -> list[Use]:
        """Every content word and WordNet phrase of a text."""
        passage = Passage(text)
        return [self._use(passage, Target(text, start, end)) for start, end in self._spans(passage)]

    def _spans(self, passage: Passage) -> Iterator[tuple[int, int]]:
        at = REACH
        while at < len(passage.tokens) - REACH:
            length = next((n for n in self.phrases(passage, at) if self._is_phrase(passage, at, n)), 1)
            token = passage.tokens[at]
            if length > 1 or (token.lower() not in STOP_WORDS and len(token) <= 60 and _WORD.fullmatch(token)):
                yield passage.starts[at], passage.ends[at + length - 1]
            at += length

    def phrases(self, passage: Passage, at: int) -> Iterator[int]:
        """The lengths of WordNet's entries of several words that start at a token, longest first."""
        for length in range(_LONGEST_PHRASE, 1, -1):
            words = passage.tokens[at : at + length]
            if length == 2 and words[1] == "to" and "v" in self.tagger.options(" ".join(words))[:1]:
                continue  # WordNet's "go to" is only to attend, and its "come to" to wake
            if all(word[0].isalpha() for word in words) and self.tagger.lemmas(" ".join(words)):
                yield length

    def _is_phrase(self, passage: Passage, at: int, length: int) -> bool:
        around = passage.around(passage.starts[at], passage.ends[at + length - 1])
        return self.tagger.is_phrase(passage.tokens[at : at + length], *around)

    def _use(self, passage: Passage, target: Target) -> Use:
        before, after = passage.around(target.start, target.end)
        word = " ".join(clean(target.word).split()) or "?"
        given = target.lemma and target.lemma.lower().replace("_", " ")
        pos = target.pos or self.tagger.pos(word, before, after)
        if given and not target.pos and pos not in self.tagger.options(given):
            pos = self.tagger.options(given)[0]
        lemma = given or self.lemma(word, pos)
        inflection = inflection_of(word.lower(), lemma, pos, before, after)
        return Use(target, lemma, pos, inflection, before, after, passage.sentence(target.start, target.end))

    def _adjective_tags(self, lemma: str) -> int:
        return int(self.corpus.wordnet.sense_count[self.corpus.wordnet.senses(lemma, "a")].sum())

    def lemma(self, word: str, pos: str) -> str:
        """WordNet's likeliest, or else a stem that the corpus has or that the ending makes plain."""
        lower = word.lower()
        if known := [lemma for lemma, own in self.tagger.lemmas(lower) if own == pos]:
            # WordNet lists "bigger" and "best" too, but the words that they compare are commoner.
            return max(known, key=self._adjective_tags) if pos == "a" and known[1:] else known[0]
        guesses = [stem for stem, own in stems(lower) if own == pos and pos != "a" and not word.isupper()]
        attested = [stem for stem in guesses if self.count(word[: len(stem)] if word[1:] != lower[1:] else stem)]
        plain = word.islower() and not self.tagger.lemmas(lower) and not lower.endswith(("us", "is", "men"))
        return (attested or (guesses if plain and (pos == "v" or not self.count(word)) else []) or [lower])[0]
