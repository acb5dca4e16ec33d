"""Finds out whether a term's uses fall into two meanings."""

from collections.abc import Sequence
from dataclasses import replace

from glossator.corpus.view import Corpus
from glossator.explaining.results import Explanation
from glossator.explaining.subjects import Subject


def split(corpus: Corpus, subject: Subject) -> list[Subject]:
    return []


def added(whole: Explanation, parts: Sequence[Explanation]) -> Explanation:
    return replace(whole)
