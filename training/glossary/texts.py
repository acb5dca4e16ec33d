"""The texts with glossaries by their own authors, and how far a passage agrees with an author's definition."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from glossator.base.tables import Array
from glossator.glossary.terms.finder import TermFinder
from glossator.mining.defining.finder import DefinitionFinder
from glossator.mining.defining.passages import Passages
from glossator.mining.defining.quoting import quoted
from glossator.ranking import Candidates
from glossator.text.stopwords import STOP_WORDS
from training.data import Data, read_lines

FOLDS = 4
_STEM = 5  # letters
_LATER_SENTENCES = 0.8  # of a long definition mostly pass remarks


@dataclass(frozen=True)
class AuthorsTerm:
    names: tuple[str, ...]
    definitions: tuple[str, ...]


@dataclass
class Text:
    data: Data
    name: str
    """Of its model."""
    group: str
    fold: int
    terms: list[AuthorsTerm]
    weight: float = 1.0

    @cached_property
    def finder(self) -> TermFinder:
        return TermFinder(DefinitionFinder(self.data.model(self.name, encoder=False).corpus))

    @cached_property
    def by_run(self) -> dict[int, AuthorsTerm]:
        """The authors' terms that are among the runs, under each of their names."""
        found = {self.finder.runs.find(name): term for term in self.terms for name in term.names}
        return {number: found[number] for number in sorted(found) if number >= 0}

    def agreement(self, passages: Passages, terms: list[AuthorsTerm]) -> Array:
        """Dice's coefficient of each passage's content words and the nearest definition's, the term's own aside.

        `terms` are the first of those that the passages belong to.
        """
        reader, scores = self.finder.reader, np.zeros(len(passages))
        is_clause = reader.cues.is_quoted(passages.use_starts, passages.use_ends)  # it may have sub-items
        for term, rows in zip(terms, passages.slices(), strict=False):
            own = _stems(term.names[0])
            theirs = [(_stems(first_sentence(text)) - own, 1.0) for text in term.definitions]
            theirs += [(_stems(text) - own, _LATER_SENTENCES) for text in term.definitions]
            for row in range(rows.start, rows.stop):
                if is_clause[row]:
                    ours = _stems(quoted(reader, passages, row, 0).text) - own
                else:
                    forms = reader.stream.between(passages.firsts[row], passages.ends[row]).tolist()
                    ours = frozenset().union(*map(self._form_stems.__getitem__, forms)) - own
                scores[row] = max((weight * _dice(ours, one) for one, weight in theirs), default=0)
        return scores

    @cached_property
    def _form_stems(self) -> list[frozenset[str]]:
        return [frozenset(), frozenset(), *map(_stems, self.finder.corpus.forms.tolist()[2:])]


def credit_of(agreement: Array, candidates: Candidates) -> Array:
    """A sentence on the right topic reaches about 0.15, and one that defines the term about 0.35.

    Of a term's many sentences some agree by chance, so those that fall short of its best are doubted.
    """
    best = candidates.max(agreement)[candidates.owners]
    return ((agreement - 0.12) / 0.2).clip(0, 1) * (agreement / (best + 1e-9)) ** 2


def texts_in(data: Data) -> list[Text]:
    """Each group is spread over the folds."""
    texts = []
    for folder in (data.root / "glossaries").iterdir():
        group = re.search("^group: (.+)", (folder / "SOURCE").read_text(encoding="utf-8"), re.M)[1]
        terms = [authors_term(line) for line in read_lines(folder / "gold.jsonl")]
        texts.append(Text(data, f"glossaries/{folder.name}", group, 0, terms))
    texts.sort(key=lambda text: (text.group, text.name))
    for number, text in enumerate(texts):
        text.fold = number % FOLDS
    return texts


def authors_term(line: dict) -> AuthorsTerm:
    names = filter(None, [line["term"], *line["variants"], line.get("expansion")])
    definitions = filter(None, [line["definition"], *line.get("other_definitions", [])])
    return AuthorsTerm(tuple(dict.fromkeys(names)), tuple(definitions))


def _dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\w\w\.) (?=[A-Z])", text)[0]


@lru_cache(1 << 18)
def _stems(text: str) -> frozenset[str]:
    words = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in STOP_WORDS)
    return frozenset(word.removesuffix("s")[:_STEM] for word in words)
