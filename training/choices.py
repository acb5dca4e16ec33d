"""The ranker of `choose`. It learns from synonym questions that are made out of WordNet."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glossator import Model
from glossator.explaining.choosing import NAME, OPTIONS, Asked, OptionBatch
from glossator.ranking import Features
from training.data import Data
from training.explain_questions import words_to_ask
from training.fitting import Case, Recipe, rows_of
from training.fitting import fit as fit_ranker

_QUESTIONS = {"general": 2400, "small": 600}
_BATCH, _TRIED, _WRONG_OPTIONS = 50, 10, 9
# Nouns are most of the vocabulary, but not of what people ask about.
_POS_SHARES = (0.3, 0.3, 0.3, 0.1)
_RECIPE = Recipe(widths=(16,), epochs=12, dropout=0.25)
_PROBED = [("big", ["large", "green", "wet"]), ("car", ["automobile", "river"]), ("slipway", ["ramp", "theory"])]


def fit(data: Data) -> None:
    cases, tried = [], []
    for name, count in ({"general": 20} if data.smoke else _QUESTIONS).items():
        model = data.model(name, encoder=False)
        asked = list(_questions(model, count))
        tried.append((name, model, asked[::_TRIED]))
        del asked[::_TRIED]
        for number, start in enumerate(range(0, len(asked), _BATCH)):
            batch = OptionBatch(model._explainer.tools, asked[start : start + _BATCH], hide=number % 3 > 0)
            features = OPTIONS(batch)
            rows = rows_of(features)
            cases += [Case(rows[own], np.arange(own.stop - own.start) == 0) for own in batch.slices()]
    fit_ranker(list(features), cases, _RECIPE).save(NAME)
    for name, model, asked in tried:
        right = [choice.answer == choice.options[0] for choice in model.choose_many(asked, hide=True)]
        print(f"held-out questions of ten options, {name}, hidden: {np.mean(right):.3f} right")


def _questions(model: Model, count: int) -> Iterator[Asked]:
    """The first option is a synonym, or failing that a word just above. The others have its part of speech."""
    wordnet, inventory, random = model.wordnet, model._explainer.tools.inventory, np.random.default_rng(0)
    words = np.array(words_to_ask(model, 10 * count, (20, 10**5), 12, by_use=True))
    usual_pos = inventory.pos_shares[words].argmax(axis=1)
    chosen = [words[usual_pos == pos][: round(count * share)] for pos, share in enumerate(_POS_SHARES)]
    for word in random.permutation(np.concatenate(chosen)):
        senses = wordnet.word_senses[word]
        synset = wordnet.sense_synset[senses[wordnet.sense_prior[senses].argmax()]]
        _, near = wordnet.synset_senses.take(np.array([synset]) if random.random() < 0.6 else inventory.up[synset])
        answers = wordnet.sense_word[near[wordnet.sense_prior[near] > 0.2]]
        answers = answers[(inventory.word_counts[answers] > 20) & (answers != word)]
        alike = words[(usual_pos == wordnet.synset_pos[synset]) & (words != word)]
        if len(answers) and len(alike):
            options = [random.choice(answers), *random.choice(alike, _WRONG_OPTIONS)]
            yield wordnet.words[word], [wordnet.words[option] for option in options]


def probe(model: Model) -> dict[str, Features]:
    return {NAME: OPTIONS(OptionBatch(model._explainer.tools, _PROBED, hide=False))}


def sample(root: Path) -> None:
    """WordNet and the model are all that it needs."""
