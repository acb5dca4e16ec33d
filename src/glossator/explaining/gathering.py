"""Gathers every kind of evidence for a batch of subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.view import Corpus
from glossator.explaining import priors
from glossator.explaining.clues import Clues, Source
from glossator.explaining.neighbours import Nearness
from glossator.explaining.patterns import Patterns
from glossator.explaining.pool import Pool
from glossator.explaining.spelling import Speller
from glossator.explaining.subjects import Subject
from glossator.explaining.votes import Votes
from glossator.ranking import Ranker, log_shares
from glossator.senses.inventory import Inventory

NEW = 0.5
"""Above this novelty, a WordNet word is said to have a new meaning."""
_MARKDOWN = 2.0
_FROM_CORPUS = [source for source in Source if source < Source.ENCODER]


class Opinion(Protocol):
    """What a pretrained model makes of some subjects."""

    @property
    def source(self) -> Source: ...
    @property
    def clues(self) -> Clues: ...
    @property
    def candidates(self) -> tuple[Array, Array]: ...

    def evidence(self, pool: Pool) -> dict[str, Array]: ...


class Adviser(Protocol):
    def opinion(self, subjects: Sequence[Subject], nearness: Nearness) -> Opinion: ...


@dataclass(frozen=True)
class Gathered:
    pool: Pool
    evidence: dict[str, Array]
    votes: Votes
    nearness: Nearness

    def rank(self) -> Array:
        """Scores from the rankers that have learnt from hidden words. Each adds what it thinks to the evidence."""
        for name in ("kin", "corpus"):
            scores = Ranker.named(f"explain-{name}").scores(self.evidence)
            self.evidence.update(consensus(self.pool, name, scores))
        return scores


class Gatherer:
    def __init__(self, corpus: Corpus) -> None:
        self.inventory = Inventory(corpus)
        self.speller, self.patterns = Speller(self.inventory), Patterns(self.inventory)

    def gather(
        self, subjects: Sequence[Subject], advisers: Sequence[Adviser] = (), more: Sequence[tuple[Array, Array]] = ()
    ) -> Gathered:
        """`more` are (owner, synset) pairs that must be among the candidates."""
        nearness = Nearness(self.inventory, subjects)
        around, grammar = self.patterns.read(subjects)
        clues = Clues.joined([nearness.clues(self.speller), around, self.speller.clues(subjects)])
        opinions = [adviser.opinion(subjects, nearness) for adviser in advisers]
        votes = Votes(self.inventory, subjects, Clues.joined([clues, *(opinion.clues for opinion in opinions)]))
        pool = votes.pool([*more, *(opinion.candidates for opinion in opinions)])
        evidence = votes.evidence(pool, _FROM_CORPUS + [opinion.source for opinion in opinions])
        evidence |= nearness.evidence(pool) | priors.of_synsets(pool) | priors.of_subjects(pool, grammar)
        evidence["given.tagged"] = self.patterns.tagged(subjects)[
            pool.owners, self.inventory.wordnet.synset_pos[pool.synsets]
        ]
        for opinion in opinions:
            evidence |= opinion.evidence(pool)
        evidence = {name: column.astype(np.float32, copy=False) for name, column in evidence.items()}
        return Gathered(pool, evidence, votes, nearness)


def consensus(pool: Pool, name: str, scores: Array) -> dict[str, Array]:
    """What one ranking says of each candidate and its surroundings, as evidence for the next."""
    wordnet, shares = pool.inventory.wordnet, np.exp(log_shares(scores, pool.offsets))
    below = pool.from_children(shares)
    columns = {
        "": shares,
        ".below": below,
        ".best_below": pool.best_child(shares),
        ".far_below": pool.from_children(below),
        ".above": pool.best_parent(shares),
        ".beside": np.maximum(pool.best_parent(below) - shares, 0),
        ".file": pool.share_of(wordnet.synset_lexfile[pool.synsets], shares),
        ".pos": pool.share_of(wordnet.synset_pos[pool.synsets], shares),
    }
    return {name + suffix: np.log(column + 1e-4) for suffix, column in columns.items()} | {
        f"{name}.score": scores.clip(-10)
    }


def judge_listed(pool: Pool, listed: Array, scores: Array) -> Array:
    """For each subject, the chance that none of its listed senses fits. Where that is likely, they are marked down.

    A new meaning spreads its share over many candidates, so a listed sense would come first even after this verdict.
    """
    novelty = 1 - np.bincount(pool.owners, listed * np.exp(log_shares(scores, pool.offsets)), len(pool.subjects))
    scores[listed & (novelty > NEW)[pool.owners]] -= _MARKDOWN
    return novelty.clip(0)
