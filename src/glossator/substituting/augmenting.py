"""Variants of a text, in which some words give way to synonyms drawn at random."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from glossator.base.errors import InputError
from glossator.base.limits import LONGEST_TERM, check_count, check_text
from glossator.grammar.uses import Use
from glossator.pretrained.masked import MaskedModel
from glossator.substituting.pasting import Gap, is_plural
from glossator.substituting.protecting import Protection
from glossator.substituting.results import Augmentation
from glossator.substituting.substituter import Substituter
from glossator.substituting.synonymy import SURE, Replacement, replacements

_MOST_VARIANTS, _TRIES = 1000, 10
_SHARPNESS = 4  # the power of a synonym's chance, by which it is drawn

Options = list[tuple[Use, list[Replacement]]]


def augment(
    substituter: Substituter,
    texts: Sequence[str],
    variants: int,
    rate: float,
    seed: int,
    protect: Sequence[str],
    lm: MaskedModel | None,
) -> list[Augmentation]:
    """A text's variants depend on the text and the seed, and not on the other texts."""
    check_count(variants, "variants")
    if variants > _MOST_VARIANTS:
        raise InputError(f"variants is {variants:,}, and the limit is {_MOST_VARIANTS:,}; ask for fewer")
    if not (isinstance(rate, int | float) and 0 < rate <= 1):
        raise InputError(f"rate is {rate!r}; give the share of words to replace, above 0 and at most 1")
    terms = [protect] if isinstance(protect, str) else protect
    protection = Protection(substituter.parser, [check_text(term, "a protected term", LONGEST_TERM) for term in terms])
    free = [protection.free(check_text(text, "the text")) for text in texts]
    found = iter(replacements(substituter, [use for uses in free for use in uses], lm))
    results = []
    for text, uses in zip(texts, free, strict=True):
        options = _options([(use, next(found)) for use in uses])
        chance = random.Random(f"{seed} {text}".encode(errors="replace"))
        size = min(max(round(rate * len(uses)), 1), len(options))
        results.append(Augmentation(text, tuple(islice(_variants(text, options, size, chance, variants), variants))))
    return results


def _options(likely: Options) -> Options:
    """The sure replacements; or if there are none, the likeliest alone."""
    sure = [(use, own) for use, found in likely if (own := [one for one in found if one.kept >= SURE])]
    singles = [(use, [one]) for use, found in likely for one in found]
    return sure or sorted(singles, key=lambda single: single[1][0].kept)[-1:]


def _variants(text: str, options: Options, size: int, chance: random.Random, wanted: int) -> Iterator[str]:
    """With `size` words replaced in each; and when no more of those come, with fewer."""
    seen = {text}
    for count in dict.fromkeys((size, max(size - 1, 1), 1)) if options else ():
        for _ in range(wanted * _TRIES):
            variant = _replaced(text, _drawn(options, count, chance))
            if variant not in seen:
                seen.add(variant)
                yield variant


def _drawn(options: Options, count: int, chance: random.Random) -> list[tuple[Use, str]]:
    """Weighted sampling without replacement (Efraimidis and Spirakis 2006): surer words are replaced more often."""
    weights = [[one.suggested**_SHARPNESS for one in found] for _, found in options]
    keys = [chance.random() ** (1 / max(own)) for own in weights]
    drawn = []
    for place in sorted(sorted(range(len(options)), key=keys.__getitem__)[-count:]):
        use, found = options[place]
        drawn.append((use, chance.choices(found, weights[place])[0].text))
    return drawn


def _replaced(text: str, drawn: list[tuple[Use, str]]) -> str:
    """Each gap has the text between its neighbours, in which its article and its possessive are mended."""
    pieces, done, pending = [], 0, ""
    for (use, word), following in zip(drawn, [*drawn[1:], None], strict=True):
        target = use.target
        end = following[0].target.start if following else len(text)
        before = pending + text[done : target.start]
        gap = Gap(before, text[target.end : end], is_plural=is_plural(use))
        pieces.append(gap.agreed_before(word) + word)
        done, pending = end, gap.agreed_after(word)
    return "".join(pieces) + pending
