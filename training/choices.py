"""Regenerates the weights of `choose` from synonym questions made out of WordNet. Run it after explainer.py.

python training/choices.py MODELS
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from explain_cases import words_to_ask
from fitting import Case, fit

import glossator
from glossator.explaining.choosing import Asked, option_evidence
from glossator.explaining.gathering import Gatherer

QUESTIONS = {"general": 3000, "small": 600}
BATCH = 50


def questions(model: glossator.Model, gatherer: Gatherer, count: int) -> Iterator[Asked]:
    """The first option is a synonym, or failing that a word just above. The others have its part of speech."""
    wordnet, inventory, random = model.wordnet, gatherer.inventory, np.random.default_rng(0)
    words = np.array(words_to_ask(model, 10 * count, set(), 20, 10**5, 12, by_use=True))
    usual = inventory.pos_shares[words].argmax(axis=1)
    # Nouns are most of the vocabulary, but not of what people ask about.
    for word in np.concatenate([words[usual == pos][: count * share // 10] for pos, share in enumerate((3, 3, 3, 1))]):
        senses = wordnet.word_senses[word]
        synset = wordnet.sense_synset[senses[[wordnet.sense_prior[senses].argmax()]]]
        near = wordnet.synset_senses.take(synset if random.random() < 0.6 else inventory.up.take(synset)[1])[1]
        answers = wordnet.sense_word[near[wordnet.sense_prior[near] > 0.2]]
        answers = answers[(inventory.word_counts[answers] > 20) & (answers != word)]
        if len(answers):
            others = random.choice(words[usual == wordnet.synset_pos[synset[0]]], 9)
            yield wordnet.words[word], [wordnet.words[n] for n in (random.choice(answers), *others[others != word])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", type=Path)
    cases = []
    for name, count in QUESTIONS.items():
        model = glossator.load(parser.parse_args().models / name, encoder=False)
        gatherer = Gatherer(model.corpus)
        asked = list(questions(model, gatherer, count))
        for number, start in enumerate(range(0, len(asked), BATCH)):
            some = asked[start : start + BATCH]
            evidence = option_evidence(gatherer, some, hide=number % 3 > 0)
            rows = np.array(list(evidence.values()), np.float32).T.copy()
            for own in np.split(rows, np.cumsum([len(options) for _, options in some])[:-1]):
                cases.append(Case(own, np.arange(len(own)) == 0))
    options = {"widths": (16,), "epochs": 12, "dropout": 0.25}
    trial = fit(list(evidence), cases[::2], **options)
    print(
        f"right of ten options, held out: {np.mean([trial.scores(c.evidence).argmax() == 0 for c in cases[1::2]]):.3f}"
    )
    fit(list(evidence), cases, **options).save("choose")


if __name__ == "__main__":
    main()
