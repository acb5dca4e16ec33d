"""What the ranker sees of a candidate long form."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from glossator.corpus.stream import Style
from glossator.english.frequencies import rate_of
from glossator.mining.acronyms.alignment import (
    INITIAL,
    LATER,
    MISSING,
    MISSING_DIGIT,
    MISSING_SIGN,
    NEXT,
    STRAY,
    is_minor,
    letters_of,
    words_of,
)
from glossator.mining.acronyms.candidates import Stretch, Stretches
from glossator.mining.acronyms.sites import LAYOUTS
from glossator.ranking import Columns, FeatureSet
from glossator.text.stopwords import STOP_WORDS

FEATURES = FeatureSet[Stretches]()
_JOINING = frozenset(["of", "and", "for", "in", "on", "to", "the", "with", "by", "per", "a", "at", "over", "from"])


def _columns(describe: Callable[[Stretch], dict[str, float]], stretches: Iterable[Stretch]) -> Columns:
    rows = list(map(describe, stretches))
    return zip(rows[0], np.array([list(row.values()) for row in rows], np.float32).T, strict=True)


@FEATURES.group
def _letters(batch: Stretches) -> Columns:
    def describe(one: Stretch) -> dict[str, float]:
        cost, steps, words, sources = one.alignment
        letters = letters_of(one.short)
        skipped = [words[number] for number in range(sources[0], sources[-1]) if number not in sources]
        minor = sum(map(is_minor, skipped))
        initials = [word[0] for word in words if word not in STOP_WORDS]
        return {
            "cost": cost,
            "cost_each": cost / len(letters),
            "initials": min(steps.count(INITIAL), 5),
            "initial_share": (steps.count(INITIAL) + steps.count(MISSING_SIGN)) / len(letters),
            "next": min(steps.count(NEXT), 3),
            "later": steps.count(LATER),
            "stray": steps.count(STRAY),
            "missing": steps.count(MISSING),
            "missing_digits": steps.count(MISSING_DIGIT),
            "opens": steps[0] == INITIAL and all(map(str.isdigit, words[: sources[0]])),
            "leading": sum(not is_minor(word) for word in words[: sources[0]]),
            "trailing": sum(not is_minor(word) for word in words[sources[-1] + 1 :]),
            "first_token": sources[0] < len(words_of(one.long.split()[0])),
            "skipped": len(skipped) - minor,
            "skipped_minor": minor,
            "from_stops": sum(words[number] in STOP_WORDS for number in sources),
            "reordered": sorted(initials) == sorted(letters),
            "capitals": "".join(filter(str.isupper, one.long)).lower() == letters,
            "copied": any(word.startswith(letters) for word in words),
        }

    yield from _columns(describe, batch.items)
    yield "cost_gap", batch.gap(-np.array([one.alignment.cost for one in batch.items]))


@FEATURES.group
def _short(batch: Stretches) -> Columns:
    def describe(one: Stretch) -> dict[str, float]:
        short, size = one.short, len(letters_of(one.short))
        return {
            "single": size == 1,
            "double": size == 2,
            "size": math.log(size),
            "lower": short.islower(),
            "title": short.istitle() and size > 1,
            "letters_only": short.isalpha(),
            "spaced": " " in short,
            "rate": math.log10(rate_of(short.lower())) if size > 2 else -6,
            "numeral": not short.strip("IVXivx"),
        }

    return _columns(describe, batch.items)


@FEATURES.group
def _long(batch: Stretches) -> Columns:
    def describe(one: Stretch) -> dict[str, float]:
        long, words = one.long, one.alignment.words
        content = [token for token in long.split() if token not in STOP_WORDS] or [long]
        return {
            "one_word": len(words) == 1,
            "length": math.log(len(long) / len(one.short)),
            "titled": all(not token[0].islower() for token in content) and len(content) > 1,
            "mixed": len({token[0].isupper() for token in content[1:]}) > 1,
            "shouted": sum(token.isupper() for token in content) / len(content),
            "comma": ", " in long,
            "bracket": " (" in long,
            "clause": any(word in STOP_WORDS and word not in _JOINING for word in words[1:-1]),
            "odd": any(not (character.isalnum() or character in " -,'/()") for character in long),
            "opens_with_stop": words[0] in STOP_WORDS,
            "rarest": math.log10(min(map(rate_of, words))),
        }

    return _columns(describe, batch.items)


@FEATURES.group
def _boundary(batch: Stretches) -> Columns:
    """What lies beyond the far end."""

    def describe(one: Stretch) -> dict[str, float]:
        long_first = one.site.layout.long_first
        is_stop = one.outer.lower() in STOP_WORDS
        is_content = one.outer[0].isalnum() and not is_stop
        far_word = one.long.split()[0 if long_first else -1]
        steps = zip(letters_of(one.short), one.alignment.steps, strict=True)
        return {
            "wanted": is_content and any(step != INITIAL and one.outer[0].lower() == own for own, step in steps),
            "long_first": long_first,
            "break": one.outer_role in "PS.;:,",
            "comma": one.outer_role == ",",
            "bracket": one.outer_role in '()"',
            "article": one.outer_role == "a",
            "stop": is_stop,
            "content_before": is_content and long_first,
            "content_after": is_content and not long_first,
            "unclosed": one.site.layout.name == "glossed" and one.outer_role not in '),;"',
            "capital_beyond": is_content and one.outer[0].isupper() and far_word[0].isupper(),
            "case_changes": one.outer.islower() and far_word[0].isupper(),
        }

    return _columns(describe, batch.items)


@FEATURES.group
def _layout(batch: Stretches) -> Columns:
    names = np.array([one.site.layout.name for one in batch.items])
    for layout in LAYOUTS:
        yield layout.name, names == layout.name
    stream = batch.corpus.stream
    shorts, edges = np.array([(one.site.start, one.site.edge) for one in batch.items]).T
    is_glued = stream.glued(np.where(edges < shorts, edges + 1, edges - 1))
    yield "tight", is_glued & np.isin(names, ["bracketed", "glossed"])  # as in a call: f(x)
    yield "short_in_code", stream.styles(shorts) & Style.CODE > 0
    yield "long_in_code", stream.styles(edges) & Style.CODE > 0
