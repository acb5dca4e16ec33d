"""A seeded corpus over the miniature wordnet, and ways to build and compare its models."""

import random
from pathlib import Path

import numpy as np

import glossator

WORDNET = Path(__file__).parent / "data" / "mini-wordnet.xml"
OPTIONS = ["--no-encoder", "--wordnet", str(WORDNET)]

_ANIMALS = ["dog", "cat", "horse", "puppy", "goose", "mouse", "zorp"]
_VEHICLES = ["car", "truck", "lorry", "automobile", "glimmer wagon"]
_FOODS = ["bread", "cheese", "apple", "hot dog"]
_SENTENCES = [
    "The {size} {animal} eats the {food}.",
    "A hungry {animal} ate some {food}, and it ran to the shore.",
    "Children feed the {animal} and other animals.",
    "She drove the {size} {vehicle} to the {place}.",
    "A {vehicle} has wheels, and its engine is {size}.",
    "They parked {number} trucks by the {vehicle} in the {place}.",
]


def prose(seed, paragraphs=20):
    """Paragraphs of three sentences, one to a line. A zorp is an animal, and a glimmer wagon a vehicle."""
    pick = random.Random(seed).choice

    def sentence():
        return pick(_SENTENCES).format(
            animal=pick(_ANIMALS),
            vehicle=pick(_VEHICLES),
            food=pick(_FOODS),
            size=pick(["big", "small", "huge", "little"]),
            place=pick(["town", "city", "bank"]),
            number=pick(range(2, 99)),
        )

    return "".join(f"{sentence()} {sentence()} {sentence()}\n\n" for _ in range(paragraphs))


def write(folder, names=("a.txt", "b.md", "sub/c.txt", "sub/d.txt"), paragraphs=20):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(prose(f"{folder.name}/{name}", paragraphs))
    return folder


def build(corpus, output, **options):
    return glossator.build(corpus, output, **{"wordnet": WORDNET, "encoder": False, "dimensions": 16, **options})


def assert_same(model, other, but=()):
    """Every array and every fact, but for those whose names start with one of `but`."""
    for ours, theirs in [(model.corpus.arrays, other.corpus.arrays), (model.corpus.facts, other.corpus.facts)]:
        assert ours.keys() == theirs.keys()
        for name in ours:
            if not name.startswith(but):
                np.testing.assert_equal(ours[name], theirs[name], name)
