"""The questions that the explainer's rankers learn from, and their evidence."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from glossator import Model, Question
from glossator.base.tables import Array
from glossator.corpus.kinds import Kind
from glossator.explaining.gathering import Adviser, Gatherer, Opinion
from glossator.explaining.neighbours import Nearness
from glossator.explaining.pool import Pool
from glossator.explaining.subjects import Subject, narrowed_to, sentences_of, subject_of
from glossator.results import Example

_BATCH = 64


@dataclass(frozen=True)
class Item:
    subject: Subject
    gold: frozenset[int]
    kind: str


@dataclass
class Batch:
    """Some questions of one corpus, with the evidence for all their candidates."""

    field: str
    advisers: tuple[str, ...]
    kinds: list[str]
    pool: Pool
    names: list[str]
    evidence: Array
    right: Array


def labelled(model: Model, path: Path) -> Iterator[Item]:
    """From lines with a term and its right sense keys. Those with `erased` keys are hidden."""
    wordnet = model.wordnet
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        gold = frozenset(int(wordnet.sense_synset[wordnet.sense_keys.find(key)]) for key in line["gold"])
        subject = subject_of(model.corpus, Question(line["term"]), "erased" in line)
        yield Item(subject, gold, line.get("kind", "hidden"))


def hidden(model: Model, gatherer: Gatherer, count: int, avoid: set[str], least: int = 12) -> Iterator[Item]:
    """WordNet's own words, hidden in turn. Right are their synsets and those just above."""
    wordnet, up = model.wordnet, gatherer.inventory.up
    for word in words_to_ask(model, count, avoid, least, 5000, 3):
        own = wordnet.sense_synset[wordnet.word_senses[word]]
        gold = frozenset([*own.tolist(), *up.take(own)[1].tolist()])
        yield Item(subject_of(model.corpus, Question(wordnet.words[word]), True), gold, "hidden")


def known(model: Model, gatherer: Gatherer, count: int, avoid: set[str]) -> Iterator[Item]:
    """WordNet's words in everyday use, for which the senses that SemCor makes likely are taken to be right."""
    wordnet = model.wordnet
    for word in words_to_ask(model, count, avoid, 5, 10**9, 30, by_use=True):
        senses = wordnet.word_senses[word]
        likely = senses[wordnet.sense_prior[senses] >= 0.5 * wordnet.sense_prior[senses].max()]
        if gatherer.inventory.keyness[word] < 1.5 or model.corpus.facts["words"] > 5e7:
            gold = frozenset(wordnet.sense_synset[likely].tolist())
            yield Item(subject_of(model.corpus, Question(wordnet.words[word]), False), gold, "everyday")


def glimpsed(model: Model, items: Sequence[Item], rename: bool) -> Iterator[Item]:
    """The same terms from a few uses only. With `rename`, as made-up words in a user's sentences."""
    random, corpus = np.random.default_rng(1), model.corpus
    for item in (item for item in items if len(item.subject.forms)):
        size = len(item.subject.forms)
        uses = np.sort(random.permutation(size)[: random.choice([1, 1, 2, 3, 6])])
        subject = narrowed_to(corpus, item.subject, uses)
        if rename:
            name = "".join(random.choice(list(letters)) for letters in ("bdfgkpstvz", "lraou", "aeiou", "bgkmprsx") * 2)
            name = name[: random.integers(4, 8)]
            found = sentences_of(corpus, subject, 6)
            texts = tuple(one.text[: one.start] + name + _ending(one, subject) + one.text[one.end :] for one in found)
            subject = subject_of(corpus, Question(name, texts), False)
        elif not subject.hidden and random.random() < 0.5:
            texts = tuple(one.text for one in sentences_of(corpus, subject, 6))
            subject = subject_of(corpus, Question(subject.term.text, texts), False)
        erased = item.subject.erased
        if not (rename and subject.word >= 0):
            yield replace(item, subject=subject, kind="renamed" if rename else "glimpsed" if erased < 0 else "rare")


def _ending(example: Example, subject: Subject) -> str:
    word = example.text[example.start : example.end].lower()
    return next((end for end in ("s", "ed", "ing") if word.endswith(end) and word != subject.text.lower()), "")


class _Remembering:
    """Asks a pretrained model once about some subjects, however many variants of the evidence want its opinion."""

    def __init__(self, adviser: Adviser) -> None:
        self._adviser = adviser

    def opinion(self, subjects: Sequence[Subject], nearness: Nearness) -> Opinion:
        if not hasattr(self, "_opinion"):
            self._opinion = self._adviser.opinion(subjects, nearness)
        return self._opinion


def batches(field: str, gatherer: Gatherer, items: Sequence[Item], advisers: dict[str, Adviser]) -> Iterator[Batch]:
    """The evidence as it is with each combination of the advisers, from none to all."""
    items = [item for item in items if item.subject.uses]
    for start in range(0, len(items), _BATCH):
        some, asked = items[start : start + _BATCH], {name: _Remembering(one) for name, one in advisers.items()}
        kinds, subjects = [item.kind for item in some], [item.subject for item in some]
        gold = np.array([(owner, synset) for owner, item in enumerate(some) for synset in item.gold]).T
        for variant in (names for size in range(len(asked) + 1) for names in combinations(asked, size)):
            gathered = gatherer.gather(subjects, [asked[name] for name in variant])
            right = gathered.pool.summed(gathered.pool.place(*gold), np.ones(gold.shape[1])) > 0
            evidence = np.array(list(gathered.evidence.values()), np.float32).T.astype(np.float16, order="C")
            yield Batch(field, variant, kinds, gathered.pool, list(gathered.evidence), evidence, right)


def words_to_ask(
    model: Model, count: int, avoid: set[str], least: int, most: int, senses: int, by_use: bool = False
) -> list[int]:
    corpus, wordnet = model.corpus, model.wordnet
    terms = np.flatnonzero((corpus.term_words >= 0) & (corpus.kinds & (Kind.EMPTY | Kind.NAME) == 0))
    words, counts = corpus.term_words[terms], corpus.counts[terms]
    named = np.bincount(wordnet.sense_word, wordnet.sense_capital)[words] > 0
    fit = (counts >= least) & (counts <= most) & (wordnet.word_senses.lengths[words] <= senses) & (by_use | ~named)
    chances = np.where(corpus.kinds[terms] & Kind.PHRASE, 0.3, 1) * (np.sqrt(counts) if by_use else 1) * fit
    order = np.argsort(np.random.default_rng(len(terms) + by_use).exponential(size=len(terms)) / (chances + 1e-30))
    return [word for word in words[order[: fit.sum()]].tolist() if wordnet.words[word] not in avoid][:count]
