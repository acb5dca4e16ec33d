"""Floors for the default `disambiguate`, `substitute` and `augment`, on WordNet's own examples and our own labels.

The weights have seen much of this, so the figures are no measure of quality. They fall if a part is broken.
"""

import difflib
from dataclasses import replace

import numpy as np
import pytest

import glossator
from glossator.senses.candidates import SenseCandidates
from glossator.senses.cues import cue_scores
from training import replacements, semcor


@pytest.fixture(scope="module")
def examples(wordnet):
    """Those of a whole sentence's length, for words with several senses."""
    found = [word for word in semcor.examples(wordnet) if word.target.text.count(" ") > 5]
    found = [word for word in found if len(wordnet.senses(word.target.lemma, word.target.pos)) > 2]
    return sorted(found, key=lambda word: (word.key, word.target.text))[::30]


@pytest.mark.parametrize(("encoder", "floor"), [(True, 0.75), (False, 0.67)])
def test_the_sense_of_an_example_is_found(examples, encoder, floor):
    readings = glossator.load(encoder=encoder).disambiguate_many([word.target for word in examples])
    right = [reading.senses[0].key == word.key for reading, word in zip(readings, examples, strict=True)]
    assert np.mean(right) > floor


def test_the_nearest_words_alone_often_tell_the_sense(built_in, wordnet, examples):
    """The other features make up for most of a broken table of cues, so it has a floor of its own."""
    candidates = SenseCandidates(wordnet, built_in.sense_ranker.parser.uses([word.target for word in examples]))
    best, _ = candidates.best(cue_scores(candidates), 1)
    right = [
        wordnet.sense_keys[sense] == word.key for sense, word in zip(candidates.senses[best], examples, strict=True)
    ]
    assert np.mean(right) > 0.55


def test_the_first_substitute_is_a_synonym(built_in, wordnet, examples):
    targets, synonyms = [], []
    for word in examples:
        synset = wordnet.sense_synset[wordnet.sense_keys.find(word.key)]
        if others := {wordnet.words[other] for other in wordnet.synset_words[synset]} - {word.target.lemma}:
            targets.append(replace(word.target, lemma=None, pos=None))
            synonyms.append(others)
    results = built_in.substitute_many(targets, top=1)
    right = [any(one.lemma in own for one in result.substitutes) for result, own in zip(results, synonyms, strict=True)]
    assert np.mean(right) > 0.24


def test_augment_varies_many_sentences_and_keeps_their_meaning(built_in):
    labels = dict(list(replacements.read_labels().items())[::5])
    results, verdicts = built_in.augment_many(labels), []
    for result in results:
        before = result.text.strip(".?").replace(",", "").split()
        for after in (variant.strip(".?").replace(",", "").split() for variant in result.variants):
            for change, first, end, start, stop in difflib.SequenceMatcher(None, before, after).get_opcodes():
                if change == "replace":
                    word, replacement = " ".join(before[first:end]), " ".join(after[start:stop])
                    verdicts.append(labels[result.text].get(f"{word}>{replacement}"))
    assert np.mean([bool(result.variants) for result in results]) > 0.5
    assert verdicts.count(True) > 0.72 * len(verdicts)
