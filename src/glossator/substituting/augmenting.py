"""Variants of a text, in which some words give way to substitutes drawn at random."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from glossator.base.errors import InputError
from glossator.base.limits import LONGEST_TERM, check_count, check_text
from glossator.grammar.uses import Parser, Use
from glossator.substituting.pasting import Gap
from glossator.substituting.results import Augmentation
from glossator.substituting.substituter import Ranked, Substituter

_CHOICES = 5
_LEAST_SCORE, _LEAST_SHARE = 0.22, 0.5  # the second, of the best substitute's score
_MOST_VARIANTS, _TRIES = 1000, 10
_FIXED = re.compile(
    r"""
    ```.*?(?:```|\Z) | ``.{1,500}?`` | `[^`]{1,500}` | <(code|pre|tt|kbd|script|style)\b.{0,5000}?</\1>
    | \{\{.{0,200}?\}\} | \{%.{0,200}?%\} | \{[^{}]{0,200}\} | <[^<>\s][^<>]{0,500}> | \[[^\[\]]{0,200}\] | &\w+;
    | %\(\w+\)\w | %\w+%? | (?<!\w)[$@#:\\]\w+ | (?<![\w-])--?\w[\w-]*   # placeholders, mentions and options
    | (?<!\S)(?=\S{0,300}?(?:[\d_/\\=@]|\w\.\w|::|\w[(\[]|[a-z][A-Z]))\S+    # numbers, addresses and identifiers
    """,
    re.VERBOSE | re.DOTALL,
)
_NUMBER_WORDS = re.compile(
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-.*)?|hundred|thousand|[mb]illion|trillion|dozen|half|twice"
    "|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|never"
)


def augment(
    substituter: Substituter,
    texts: Sequence[str],
    variants: int,
    rate: float,
    seed: int,
    protect: Sequence[str],
    lm: bool | str,
) -> list[Augmentation]:
    """A text's variants depend on the text and the seed, and not on the other texts."""
    check_count(variants, "variants")
    if variants > _MOST_VARIANTS:
        raise InputError(f"variants is {variants:,}, and the limit is {_MOST_VARIANTS:,}; ask for fewer")
    if not (isinstance(rate, int | float) and 0 < rate <= 1):
        raise InputError(f"rate is {rate!r}; give the share of words to replace, above 0 and at most 1")
    terms = [
        check_text(t, "a protected term", LONGEST_TERM) for t in ([protect] if isinstance(protect, str) else protect)
    ]
    protected = _Protected(substituter.parser, terms)
    free = [protected.free(check_text(text, "the text")) for text in texts]
    ranked = substituter.rank([use for uses in free for use in uses], lm, _CHOICES)
    results = []
    for text, uses in zip(texts, free, strict=True):
        options = [(use, good) for use in uses if (good := _good(next(ranked)))]
        chance = random.Random(f"{seed} {text}".encode(errors="replace"))
        size = min(max(round(rate * len(uses)), 1), len(options))
        results.append(Augmentation(text, tuple(islice(_variants(text, options, size, chance, variants), variants))))
    return results


class _Protected:
    def __init__(self, parser: Parser, terms: Sequence[str]) -> None:
        self._parser = parser
        self._terms = {tuple(re.findall(r"\w+", term.lower())) for term in terms} - {()}
        self._lengths = set(map(len, self._terms))

    def free(self, text: str) -> list[Use]:
        """The uses that may be replaced: common words of WordNet's, outside all that is protected."""
        fixed = bytearray(len(text))
        for start, end in [*(match.span() for match in _FIXED.finditer(text)), *self._places(text)]:
            fixed[start:end] = b"\1" * (end - start)
        return [
            use
            for use in self._parser.content(text)
            if not any(fixed[use.target.start : use.target.end]) and self._is_common(use)
        ]

    def _places(self, text: str) -> list[tuple[int, int]]:
        """Where the terms are, in any case, and with their last or first word in any inflection."""
        words = list(re.finditer(r"\w+", text)) if self._terms else []
        lowers = [word[0].lower() for word in words]
        bases = [{lower, *(self._parser.lemma(lower, pos) for pos in "nva")} for lower in lowers]
        return [
            (words[at].start(), words[at + n - 1].end())
            for n in self._lengths
            for at in range(len(words) - n + 1)
            if any((*lowers[at : at + n - 1], base) in self._terms for base in bases[at + n - 1])
            or any((base, *lowers[at + 1 : at + n]) in self._terms for base in bases[at])
        ]

    def _is_common(self, use: Use) -> bool:
        wordnet, word = self._parser.corpus.wordnet, use.target.word
        if use.before[0][0].isdigit():  # a unit belongs to its number
            return False
        if not word.islower() and (use.before[0][0] != "<" or not word[1:].islower()):
            return False
        return not (_NUMBER_WORDS.fullmatch(use.lemma) or wordnet.sense_capital[wordnet.senses(use.lemma)].all())


def _good(ranked: Ranked) -> Ranked:
    return [option for option in ranked if option[2] >= max(_LEAST_SCORE, _LEAST_SHARE * ranked[0][2])]


def _variants(
    text: str, options: list[tuple[Use, Ranked]], size: int, chance: random.Random, wanted: int
) -> Iterator[str]:
    seen = {text}
    for _ in range(wanted * _TRIES if options else 0):
        # Weighted sampling without replacement (Efraimidis and Spirakis 2006): surer words are replaced more often.
        chosen = sorted(options, key=lambda option: chance.random() ** (1 / option[1][0][2]))[-size:]
        pieces, done = [], 0
        for use, ranked in sorted(chosen, key=lambda option: option[0].target.start):
            word = chance.choices(ranked, [score**2 for *_, score in ranked])[0][0]
            pieces.append(Gap(text[done : use.target.start], "").filled(word))
            done = use.target.end
        if (variant := "".join(pieces) + text[done:]) not in seen:
            seen.add(variant)
            yield variant
