"""The words and phrases that might be terms, with the variants of each gathered."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glossator.base.tables import Array, top
from glossator.corpus import lookup
from glossator.corpus.kinds import Kind
from glossator.corpus.lookup import Term
from glossator.corpus.view import Corpus
from glossator.english.general import English
from glossator.english.spelling import key_of

_FEWEST = 3
_LEAST_KEYNESS = 3  # times as common as in general English
_WORD = r"[^\W_]+(?:[-/&][^\W_]+)*\+{0,2}"
_SHAPE = re.compile(rf"(?:{_WORD}(?:'s)? )*{_WORD}")
_LATIN = re.compile("[A-Za-z]")
_CODE = re.compile(r"\b(?:0x|[a-z]{2,}[A-Z][a-z]{2}|\d+[a-zA-Z]{2,}\b|[^\W\d]*\d+[^\W\d]+\d+[^\W\d]+\d|\w{26})|\d{4}")


@dataclass(frozen=True)
class Candidate:
    """One term in all its spellings."""

    spellings: tuple[Term, ...]
    """Commonest first."""

    @property
    def main(self) -> Term:
        return self.spellings[0]

    @cached_property
    def key(self) -> str:
        return key_of(self.main.text)

    @cached_property
    def count(self) -> int:
        return sum(term.count for term in self.spellings)

    def uses(self, most: int) -> tuple[Array, Array]:
        """The positions and lengths of about so many uses, spread evenly."""
        samples = [term.sample(-(-most * term.count // self.count)) for term in self.spellings]
        lengths = np.repeat([term.length for term in self.spellings], [len(sample) for sample in samples])
        return np.concatenate(samples), lengths


@dataclass(frozen=True)
class _Spelling:
    text: str
    count: int
    number: int  # -1 for a pair of words that is not among the model's phrases
    keyness: float


class Candidates:
    def __init__(self, corpus: Corpus, english: English) -> None:
        self._corpus, self._english = corpus, english
        self._groups: defaultdict[str, list[_Spelling]] = defaultdict(list)
        self._floor = max(_FEWEST, round(corpus.facts["words"] ** 0.5 / 200))
        for spelling in [*self._terms(), *self._pairs()]:
            self._groups[key_of(spelling.text)].append(spelling)
        for key in [key for key in self._groups if key.endswith("s")]:
            self._join_plural(key)

    def best(self, count: int) -> list[Candidate]:
        """Those that stand out most from general English, and do not look like identifiers."""
        groups = [part for group in self._groups.values() for part in self._parted(group)]
        groups = [group for group in groups if _is_wordlike(group[0].text) and group[0].keyness > _LEAST_KEYNESS]
        counts = np.array([sum(spelling.count for spelling in group) for group in groups])
        scores = counts * np.log([group[0].keyness for group in groups]) * (counts >= self._floor)
        found = (self._candidate(groups[place]) for place in top(scores, count).tolist() if scores[place])
        return [candidate for candidate in found if candidate and candidate.count >= self._floor]

    def named(self, text: str) -> Candidate | None:
        """The candidate for a term that a reviewer asks for, if the corpus uses it."""
        own = lookup.find(self._corpus, text)
        parts = self._parted(self._groups.get(key_of(own.text), []))
        group = next((part for part in parts if any(own.text.lower() == one.text.lower() for one in part)), None)
        return self._candidate(group or [_Spelling(own.text, own.count, own.number, 0)])

    def _terms(self) -> Iterator[_Spelling]:
        corpus = self._corpus
        numbers = np.flatnonzero((corpus.counts >= self._floor // 2) & (corpus.kinds & Kind.EMPTY == 0))
        counts = corpus.counts[numbers]
        keyness = counts / corpus.facts["words"] / self._english.rate[corpus.term_words[numbers]]
        names = corpus.names.tolist()
        yield from map(_Spelling, (names[n] for n in numbers), counts.tolist(), numbers.tolist(), keyness.tolist())

    def _pairs(self) -> Iterator[_Spelling]:
        """The model's phrases leave out most pairs that end in a very common word, such as "foreign table"."""
        corpus, pairs = self._corpus, self._corpus.pairs(1)
        common = np.flatnonzero(pairs.counts >= self._floor)
        forms = np.array([pairs.offsets.searchsorted(common, "right") - 1, pairs.values[common]])
        terms = corpus.terms_of(forms)
        content = ((terms >= 0) & (corpus.kinds[terms] & Kind.EMPTY == 0)).all(axis=0)
        counts: defaultdict[str, int] = defaultdict(int)
        for pair, count in zip(forms[:, content].T.tolist(), pairs.counts[common][content].tolist(), strict=True):
            names = [corpus.names[corpus.form_terms[form]] for form in pair]
            first, last = (corpus.forms[form] for form in pair)
            first, last = first.lower() if names[0].islower() else first, last.lower() if names[1].islower() else last
            counts[f"{first} {names[1] if last.endswith('s') else last}"] += count
        seen = set()
        for text, count in sorted(counts.items(), key=lambda pair: -pair[1]):
            if (lower := text.lower()) not in seen and lower not in corpus.keys and lower + "s" not in corpus.keys:
                seen.add(lower)
                yield _Spelling(text, count, -1, count / corpus.facts["words"] / self._english.rate[-1])

    def _join_plural(self, key: str) -> None:
        """The model keeps apart some plurals: those of acronyms, and those spelt unlike their singulars."""
        plural = max(self._groups[key], key=lambda spelling: spelling.count)
        if plural.text.endswith("s") and key[:-1] in self._groups:
            # WordNet lists "transactions" as well as "dynamics", which is no plural of "dynamic".
            words = self._corpus.wordnet.words
            is_noun = plural.text.islower() and self._english.shares["n"][words.find(plural.text[:-1])] > 0.9
            is_regular = len(key) > 4 and (is_noun or plural.text.lower() not in words)
            is_common = 5 * sum(spelling.count for spelling in self._groups[key[:-1]]) > plural.count
            if plural.text[:-1].isupper() or (is_regular and is_common):
                self._groups[key[:-1]] += self._groups.pop(key)

    def _parted(self, group: list[_Spelling]) -> list[list[_Spelling]]:
        """An acronym is no variant of the everyday word that it happens to spell."""
        if len(group) == 1:
            return [group]
        group = sorted(group, key=lambda spelling: (spelling.text.endswith("s"), -spelling.count, spelling.text))
        kinds = self._corpus.kinds
        twins = [one for one in group if one.number >= 0 and kinds[one.number] & Kind.NAME and one.text[:2].isupper()]
        return [part for part in (twins, [one for one in group if one not in twins]) if part]

    def _candidate(self, group: list[_Spelling]) -> Candidate | None:
        corpus = self._corpus
        terms: list[Term] = []
        for one in group:
            term = lookup.term_at(corpus, one.number) if one.number >= 0 else lookup.find(corpus, one.text)
            if len(term.positions) and all(term.text != other.text for other in terms):
                terms.append(term)
        return Candidate(tuple(terms)) if terms else None


def _is_wordlike(text: str) -> bool:
    return len(text) > 1 and bool(_SHAPE.fullmatch(text) and _LATIN.search(text)) and not _CODE.search(text)
