import signal
from pathlib import Path

import pytest

import glossator
from glossator.wordnet import open_wordnet

MINI_WORDNET = Path(__file__).parent / "data" / "mini-wordnet.xml"

# A run in the background ignores Ctrl-C, and would pass that on to the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def wordnet():
    """The installed WordNet 3.0."""
    return open_wordnet(None)


@pytest.fixture(scope="session")
def learn(tmp_path_factory):
    """Builds a model, by default without the encoder, from a path or from texts."""

    def build(corpus, **options):
        corpus = corpus if isinstance(corpus, Path) else glossator.Texts(corpus)
        return glossator.build(corpus, tmp_path_factory.mktemp("model") / "model", **{"encoder": False, **options})

    return build


@pytest.fixture(scope="session")
def english(learn, wordnet):
    """A model of real English: WordNet's own definitions and example sentences, 1.4 million words."""
    examples = [line for lines in wordnet.examples.tolist() for line in lines.splitlines()]
    return learn(wordnet.definitions.tolist() + examples)
