"""A masked language model is asked to finish sentences that would name the subject's class."""

import numpy as np

from glossator.explaining.batch import SubjectBatch
from glossator.explaining.clues.sources import Clues, source
from glossator.explaining.pool import pair_keys, pairs_of
from glossator.explaining.selection import best_columns
from glossator.explaining.subjects import Subject, sentences_of, trimmed
from glossator.results import Example
from glossator.text.stopwords import STOP_WORDS
from glossator.wordnet import WordNet

Prompt = tuple[str, str]
"""The text before the gap, and after it."""

_SUGGESTS = "the language model suggests"
_ANSWERS, _LEAST_WEIGHT = 40, 0.12
_REACH = 80  # characters on each side of a use


@source(_SUGGESTS, every_sense=True, in_glosses=True, needs_lm=True)
def lm_kind(batch: SubjectBatch) -> Clues:
    prompts = []
    for subject in batch.subjects:
        sentences = [example.text for example in _examples(batch, subject)] or [""]
        name = f"{subject.expansion} ({subject.text})" if subject.expansion else subject.text
        first = (
            f"{name}: {subject.definitions[0].gloss[: 2 * _REACH].rstrip('.')}." if subject.is_told else sentences[0]
        )
        prompts.append([(f"{first} The {name} is a kind of ", "."), (f"{sentences[-1]} A {name} is a ", " that")])
    return _answers(batch, prompts)


@source(_SUGGESTS, every_sense=True, wide=True, needs_lm=True)
def lm_other(batch: SubjectBatch) -> Clues:
    return _answers(batch, [_asides(_examples(batch, subject)[::2], "or other") for subject in batch.subjects])


@source(_SUGGESTS, needs_lm=True)
def lm_alias(batch: SubjectBatch) -> Clues:
    return _answers(batch, [_asides(_examples(batch, subject)[1:2], "or") for subject in batch.subjects])


def _examples(batch: SubjectBatch, subject: Subject) -> list[Example]:
    return [trimmed(example, _REACH) for example in sentences_of(batch.corpus, subject, 3)]


def _asides(examples: list[Example], opening: str) -> list[Prompt]:
    return [(f"{one.text[: one.end]} ({opening} ", f"){one.text[one.end :]}") for one in examples]


def _answers(batch: SubjectBatch, prompts: list[list[Prompt]]) -> Clues:
    """From some prompts for each subject."""
    model = batch.pretrained.lm
    if model is None or not any(prompts):
        return Clues.of([])
    sizes = np.array([len(own) for own in prompts])
    table = np.exp(model.fill([prompt for own in prompts for prompt in own]))
    asked, tokens, _ = best_columns(table, _ANSWERS)
    owners, chances = np.arange(len(sizes)).repeat(sizes)[asked], table[asked, tokens]

    distinct, which = np.unique(tokens, return_inverse=True)
    words = np.array([_word(batch.wordnet, model.word_of(token)) for token in distinct.tolist()], int)[which]
    kept = (words >= 0) & (words != batch.words[owners])
    asked, owners, words, chances = asked[kept], owners[kept], words[kept], chances[kept]

    # Square roots favour the answers that several prompts give over one prompt's favourite.
    votes = np.sqrt(chances / (np.bincount(asked, chances)[asked] + 0.05)) / sizes[owners]
    keys, which = np.unique(pair_keys(owners, words), return_inverse=True)
    weights = np.bincount(which, votes)
    strong = weights > _LEAST_WEIGHT
    return Clues(*pairs_of(keys[strong]), weights[strong])


def _word(wordnet: WordNet, token: str) -> int:
    text = token.lower()
    lemmas = wordnet.lemmas(text) if len(text) > 2 and text not in STOP_WORDS else []
    return wordnet.words.find(lemmas[0][0]) if lemmas else -1
