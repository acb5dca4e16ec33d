"""Fits stacked weights so that each text's features come from weights that never saw it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from training.data import Data, weights_in
from training.glossary.texts import FOLDS, Text

Lesson = TypeVar("Lesson")


def folder_of(data: Data, fold: int) -> Path:
    """The weights that were fitted without a fold's texts."""
    folder = data.root / "held-out" / str(fold)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def held_out(text: Text) -> AbstractContextManager[None]:
    return weights_in(folder_of(text.data, text.fold))


def cross_fit(
    texts: Sequence[Text], lesson_of: Callable[[Text], Lesson], fit: Callable[[Sequence[Lesson]], None]
) -> None:
    """`fit` saves weights: once for each fold, without its texts, and then from all."""
    lessons = []
    for text in texts:
        with held_out(text):
            lessons.append(lesson_of(text))
    for fold in range(FOLDS):
        with weights_in(folder_of(texts[0].data, fold)):
            fit([lesson for text, lesson in zip(texts, lessons, strict=True) if text.fold != fold])
    fit(lessons)
