"""From an inflected English form to its lemmas, by lists of irregular forms and by suffix rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet.names import POS

Lemma = tuple[str, str]
"""A word and its part of speech."""

# Roughly how often a lemma is met in one of its inflected forms, against 1 for the bare form.
_INFLECTED = {"n": 0.3, "v": 0.25, "a": 0.02, "r": 0.02}
ENDINGS = ("s", "ed", "ing", "er", "est", "men")
_VOWEL = re.compile("[aeiouy]")
_WOULD_DOUBLE = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")  # "hop" gives "hopping", so "hoping" is not from it
_LOST_AN_E = re.compile("(?:[cuvz]|[^s]s|[^aeiou][aiou][bdgkmt]|[^aeiou][aiu][lnr]|[^aeioulr]l|[dr]g)$")


def stems(form: str) -> Iterator[Lemma]:
    """What a lower-case form could be a regular inflection of, likeliest first. No stem need be a real word."""
    if form.endswith("s"):
        for stem in _before_s(form):
            yield stem, "n"
            yield stem, "v"
    elif form.endswith("men"):
        yield form[:-3] + "man", "n"
    elif form.endswith(ENDINGS):
        suffix = next(suffix for suffix in ENDINGS if form.endswith(suffix))
        for stem in _before_vowel(form.removesuffix(suffix), suffix):
            yield stem, "v" if suffix in ("ed", "ing") else "a"


def _before_s(form: str) -> list[str]:
    if len(form) < 3 or form.endswith(("ss", "'s")):
        return []
    if form.endswith("ies") and len(form) > 4:
        return [form[:-3] + "y", form[:-1]]
    if form.endswith(("sses", "zzes")):
        return [form[:-2], form[:-1], form[:-3]]
    if form.endswith(("xes", "ches", "shes")):
        return [form[:-2], form[:-1]]
    if form.endswith(("ses", "zes", "oes")):
        return [form[:-1], form[:-2]]
    return [form[:-1]]


def _before_vowel(base: str, suffix: str) -> list[str]:
    """The stems that are spelt `base` in front of -ed, -ing, -er or -est."""
    if len(base) < 2 or not _VOWEL.search(base):
        return []
    if suffix == "ing" and base[1:] == "y":
        return [base[0] + "ie", base + "e"]
    if suffix != "ing" and base[-1] == "i":
        return [base[:-1] + "y", base + "e", base] if len(base) > 2 else [base + "e"]
    if base[-1] == "e":
        return [base if suffix == "ing" else base + "e"]
    if base[-1] == base[-2] and len(base) > 3:
        return [base, base[:-1], base + "e"] if base[-1] in "flosz" else [base[:-1], base, base + "e"]
    if _WOULD_DOUBLE.fullmatch(base):
        return [base + "e"]
    return [base + "e", base] if _LOST_AN_E.search(base) else [base, base + "e"]


@dataclass(frozen=True)
class Lemmatiser:
    """Finds lemmas through two look-ups, so that mapped arrays can serve one query and dicts a whole vocabulary."""

    weights: Callable[[str], Sequence[int] | None]
    """How common a word is in each part of speech: 0 where it has no sense, None if it is no word at all."""
    irregular: Callable[[str], Sequence[Lemma] | None]
    """The lemmas listed for an irregular form. A form listed under itself only looks inflected."""

    def __call__(self, form: str, pos: str | None = None) -> list[Lemma]:
        """The (lemma, part of speech) pairs of a lower-case word or phrase, likeliest first."""
        own, listed = self.weights(form), self.irregular(form)
        if not (own or listed or form.endswith(ENDINGS) or " " in form or "-" in form):
            return []
        scores: dict[Lemma, float] = {(form, p): weight for p, weight in zip(POS, own or (), strict=False) if weight}
        for lemma, p in self._candidates(form, own, listed or ()):
            if (weights := self.weights(lemma)) and (weight := weights[POS.index(p)]):
                scores.setdefault((lemma, p), weight * _INFLECTED[p])
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        return ranked if pos is None else [lemma for lemma in ranked if lemma[1] == pos]

    def _candidates(self, form: str, own: Sequence[int] | None, listed: Sequence[Lemma]) -> Iterator[Lemma]:
        yield from listed
        for stem, pos in stems(form):
            if listed and any(pos == p for _, p in listed):
                continue
            if pos == "n" and (form in STOP_WORDS or (own and len(stem) < 3)):  # "was", "gas"
                continue
            if own and own[POS.index(pos)] and form.endswith("eed"):  # "seed", "feed"
                continue
            yield stem, pos
        if " " in form or "-" in form:
            yield from self._inflected_inside(form)

    def _inflected_inside(self, phrase: str) -> Iterator[Lemma]:
        """Phrases inflect their first word ("took off", "mothers-in-law") or their last ("field mice")."""
        words = re.split("([ -])", phrase)
        for lemma, pos in (*(self.irregular(words[0]) or ()), *stems(words[0])):
            if pos == "n" or (pos == "v" and words[1] == " "):
                yield "".join([lemma, *words[1:]]), pos
        for lemma, pos in self.irregular(words[-1]) or ():
            yield "".join([*words[:-1], lemma]), pos
