"""From a lemma to the form that a sentence needs: inflection, capitals and the indefinite article."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from glossator.wordnet import WordNet

# An inflection is named by its regular ending; "en" is the past participle, and "" the bare form.
_UNCHANGED_PAST = re.compile(
    "(?:broad|fore|mis|off|out|over|proof|re|sub|type|under|up)?"
    "(?:beat|beset|bet|bid|burst|cast|cost|cut|hit|hurt|let|put|quit|read|rid|set|shed|shut|slit|split|spread|thrust)"
)
_UNCHANGED_PARTICIPLE = re.compile("(?:be|over)?come|(?:out|over|re)?run")
_PARTICIPLE = re.compile(".*(?:[^a]n|ain|ne|u(?:ng|nk|m))")  # taken, lain, gone, sung, drunk, swum
# Verbs whose irregular forms are archaic or belong to another meaning, and those irregular in the participle alone.
_REGULAR = {"work", "clothe", "bless", "curse", "heave", "wend", "dare", "pen", "gild", "gird", "thrive", "stave"}
_REGULAR_PAST = {"show", "prove", "sow", "sew", "mow", "hew", "saw", "strew", "swell", "shave", "melt", "shear"}
_SAME_IN_PLURAL = re.compile(".*(?:craft|fish|series|species)|sheep|deer|offspring|means|headquarters|crossroads")
_NO_PLURAL = re.compile(
    ".*(?:[^aisu]s|ware|people)|police|cattle|personnel|staff|data|media|information|equipment|advice|furniture"
    "|evidence|research|knowledge|clothing|money"
)
_PLURAL_LEMMA = re.compile("people|(?!(?:news|lens|means|series|species|.*ics)$)[a-z]{3,}[^aiosu]s")  # "troops"
_PLAIN_PLURAL = {"brother", "human", "german", "roman", "shaman", "talisman", "genius", "camera", "plus", "bus", "gas"}
_SPECIAL = {
    ("be", "s"): "is",
    ("be", "ed"): "was",
    ("be", "en"): "been",
    ("have", "s"): "has",
    ("get", "en"): "got",
    ("beat", "en"): "beaten",
    ("bear", "en"): "borne",
    ("strike", "en"): "struck",
    ("bind", "en"): "bound",
    ("far", "er"): "farther",
    ("far", "est"): "farthest",
    ("little", "er"): "less",
    ("little", "est"): "least",
}
_DOUBLES = re.compile("(?:qu|[^aeiou])*[aeiou][bdglmnprt]")
_SHORT = re.compile("[^aeiouy]*[aeiouy]+[^aeiouy]*(?:e|[^aeiouyl]y|ow|[^aeiouy]le)?")  # takes -er and -est
_AUXILIARY = re.compile(
    "ha(?:ve|s|d|ving)(?:n't)?|(?:is|are|was|were)(?:n't)?|am|be(?:en|ing)?|get(?:s|ting)?|got|.*'(?:ve|s|re|m|d)"
)
_BETWEEN = re.compile(".*ly|not|n't|never|also|just|already|always|often|ever|since|still|now|then|all|long|once|well")
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they", "who", "which", "that"}
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|one\b|once|u[bfklrstv][aeiou]|uni(?!n|m|d[el])|unanim)[aeiou]|h(?:eir|onest|onou?r|our)|8|1[18]\b"
)


class Inflector:
    """Knows irregular forms from WordNet, and where there is a choice takes the one that `count` says is commonest."""

    def __init__(self, wordnet: WordNet, count: Callable[[str], int]) -> None:
        self._wordnet, self._count = wordnet, count

    @cached_property
    def _irregular(self) -> dict[tuple[str, str], list[str]]:
        forms = defaultdict(list)
        for form, lemmas in self._wordnet.exceptions.items():
            for lemma in lemmas:
                if lemma[0] != form:
                    forms[lemma].append(form)
        return dict(forms)

    def __call__(self, lemma: str, pos: str, inflection: str) -> str:
        if not inflection:
            return lemma
        if inflection in ("er", "est"):
            return self._compared(lemma, pos, inflection)
        words = lemma.split(" ")
        head = 0 if pos == "v" else next((n - 1 for n, word in enumerate(words) if n and word in ("of", "in")), -1)
        words[head] = self._verb(words[head], inflection) if pos == "v" else self._plural(words[head])
        return " ".join(words)

    def countable(self, noun: str) -> bool:
        """Whether "a" can stand before it: not so with "clothes", nor with "clothing"."""
        plural = self(noun, "n", "s")
        if plural == noun:
            return bool(_SAME_IN_PLURAL.fullmatch(noun))
        return (self._count(plural) + 1) * 300 > self._count(noun)

    def _plural(self, noun: str) -> str:
        if not noun.islower():
            return noun if noun.endswith("s") else noun + "s"
        if _SAME_IN_PLURAL.fullmatch(noun) or (_NO_PLURAL.fullmatch(noun) and noun != "lens"):
            return noun
        if noun in _PLAIN_PLURAL:
            return _regular(noun, "s")
        if noun == "person":
            return "people"
        if noun.endswith(("man", "sis")):
            return noun[:-2] + "e" + noun[-1]
        return max([*self._irregular.get((noun, "n"), ()), _regular(noun, "s")], key=self._count)

    def _verb(self, verb: str, inflection: str) -> str:
        if special := _SPECIAL.get((verb, inflection)):
            return special
        listed = [] if verb in _REGULAR else self._irregular.get((verb, "v"), [])
        if inflection == "s":
            return verb + "es" if verb.endswith(("go", "do", "cho", "eto")) else _regular(verb, "s")
        if inflection == "ing":
            return next((form for form in listed if form.endswith("ing")), _regular(verb, "ing"))
        if _UNCHANGED_PAST.fullmatch(verb) or (inflection == "en" and _UNCHANGED_PARTICIPLE.fullmatch(verb)):
            return verb
        past = [form for form in listed if not form.endswith(("ing", "s"))]
        fitting = [form for form in past if bool(_PARTICIPLE.fullmatch(form)) == (inflection == "en")]
        if inflection == "ed" and verb in _REGULAR_PAST:
            past = fitting = []
        forms = fitting or past
        if all(form.endswith("t") and form[:-1] == verb[: len(form) - 1] for form in forms):  # learnt, spelt
            forms = [*forms, _regular(verb, "ed")]
        return max(forms, key=self._count)

    def _compared(self, word: str, pos: str, inflection: str) -> str:
        listed = [form for form in self._irregular.get((word, pos), ()) if form.endswith("st") == (inflection == "est")]
        form = _SPECIAL.get((word, inflection)) or max(listed or [_regular(word, inflection)], key=self._count)
        if listed or (word, inflection) in _SPECIAL or self._count(form) * 500 > self._count(word) > 0:
            return form
        if _SHORT.fullmatch(word) and not word.endswith("ed") and self._count(word) < 200:
            return form
        return ("more " if inflection == "er" else "most ") + word


def _regular(word: str, ending: str) -> str:
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return word + ("es" if word.endswith(("s", "x", "z", "sh", "ch")) else "s")
    if ending == "ing" and word.endswith("ie"):
        return word[:-2] + "ying"
    if word.endswith("e") and not (ending == "ing" and (word == "be" or word.endswith(("ee", "oe", "ye")))):
        return word[:-1] + ending
    return word + word[-1] + ending if _DOUBLES.fullmatch(word) else word + ending


def inflection_of(form: str, lemma: str, pos: str, before: Sequence[str], after: Sequence[str]) -> str:
    """How a lower-case form is inflected. `before` and `after` are the tokens around it, nearest first."""
    if pos == "n":
        return "s" if form != lemma or _PLURAL_LEMMA.fullmatch(form) else ""
    if pos != "v":
        return "" if form == lemma else "est" if form.endswith("st") else "er"
    form, lemma = form.partition(" ")[0], lemma.partition(" ")[0]
    if form in ("am", "are") or (form == lemma and not _may_be_past(form)):
        return ""
    if form != lemma and form.endswith(("ing", "s")) and form != "was":
        return "s" if form.endswith("s") else "ing"
    previous = next((word for word in map(str.lower, before) if not _BETWEEN.fullmatch(word)), "")
    if _AUXILIARY.fullmatch(previous):
        return "en"
    if form == lemma:
        return "ed" if previous in ("he", "she", "it") and _UNCHANGED_PAST.fullmatch(form) else ""
    if previous in _SUBJECTS:
        return "en" if _AUXILIARY.fullmatch(before[1].lower()) and previous not in ("who", "which", "that") else "ed"
    return "en" if form.endswith(("en", "wn", "rn", "ne")) or after[0] == "by" or previous in ("a", "the") else "ed"


def _may_be_past(verb: str) -> bool:
    return bool(_UNCHANGED_PAST.fullmatch(verb) or _UNCHANGED_PARTICIPLE.fullmatch(verb))


def cased(text: str, like: str) -> str:
    """`text` with the capitals of the word `like`."""
    if like.isupper() and len(like) > 1:
        return text.upper()
    if not like[0].isupper():
        return text
    if " " in like and like.istitle():
        return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))
    return text[0].upper() + text[1:]


def article(word: str, shouted: bool = False) -> str:
    """ "a" or "an". Unless the whole text is `shouted`, a short word in capitals is taken to be spelt out."""
    first = re.split("[ -]", word)[0]
    if (
        len(first) == 1
        or (not shouted and first.isupper() and len(first) < 4)
        or not re.search("(?i)[aeiouy\\d]", first)
    ):
        return "an" if word[0].upper() in "AEFHILMNORSX8" else "a"
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"
