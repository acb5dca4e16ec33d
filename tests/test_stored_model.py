"""A model of format version 1 opens in every release, and any query gets an answer or one of our own errors."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from small_corpus import build, prose

import glossator
from glossator.base import store
from glossator.wordnet import notice

STORED = Path(__file__).parent / "data" / "model-v1"
WORDS = [
    "dog",
    "zorp",
    "The",
    "hot dog",
    "eats",
    " ",
    " ",
    "[",
    "]",
    "'s",
    ".",
    "\0",
    "\ud800",
    "\u0301",
    "İ",
    "ß",
    "1",
]
PLAIN = st.lists(st.sampled_from(WORDS[:5]) | st.text("abcdeXY", min_size=1), min_size=1, max_size=3).map(" ".join)
TEXTS = PLAIN | st.lists(st.sampled_from(WORDS) | st.characters(), max_size=8).map("".join)


@pytest.fixture(scope="module")
def model():
    return glossator.load(STORED)


def test_it_opens_and_answers(model):
    assert model.info().format_version == 1
    assert model.concordance("zorps").uses == prose(0, 60).count("zorp")
    assert model.similar("lorry").neighbours[0].term in {"car", "truck", "automobile"}
    assert "glimmer wagon" in [phrase.text for phrase in model.phrases(top=None)]
    assert any("%1:05:" in sense.key for sense in model.explain("zorp", top=3).senses)  # an animal
    assert model.choose("zorp", ["truck", "cat", "bread"]).answer == "cat"
    assert "automobile" in [found.text for found in model.substitute("She drove the [car].").substitutes]


def test_it_can_be_updated(model, tmp_path):
    updated = glossator.update(shutil.copytree(STORED, tmp_path / "model"), glossator.Texts(["One more zorp."]))
    assert updated.concordance("zorp").uses == model.concordance("zorp").uses + 1


def test_a_model_carries_its_wordnets_notice(wordnet, tmp_path):
    """Also one from the first release, which kept none, once it has been updated."""
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in notice(wordnet)
    old = store.read(STORED)
    assert "notice" not in old.facts["wordnet"]
    with store.writing(tmp_path) as writer:
        writer.add(old.arrays)
        writer.publish(old.facts | {"wordnet": old.facts["wordnet"] | {"edition": "WordNet 3.0", "lexicon": None}})
    glossator.update(tmp_path, glossator.Texts(["One more zorp."]))
    assert json.loads((tmp_path / store.MANIFEST).read_text())["facts"]["wordnet"]["notice"] == notice(wordnet)


def test_it_holds_no_path():
    assert json.loads(glossator.load(STORED).corpus.arrays["document_urls.values"].tobytes()[:-1]).startswith("<")


def answers(model, text, other):
    queries = [
        lambda: model.complete(text),
        lambda: model.similar(text),
        lambda: model.concordance(text),
        lambda: model.explain(text),
        lambda: model.explain(text, [f"{other} {text}"], hide=True),
        lambda: model.explain(text, method="one-tier"),
        lambda: model.convergence(text),
        lambda: model.choose(text, [other, "cat"]),
        lambda: model.choose(text, [other, "cat"], method="two-tier"),
        lambda: model.substitute(f"[{text}]"),
        lambda: model.substitute(text + other, 0, len(text)),
        lambda: model.substitute(f"{other} [{text}]", method="sre"),
        lambda: model.expand(text + other),
        lambda: model.expand(text + other, method="sre"),
        lambda: model.augment(text + other, protect=[other]),
        lambda: model.disambiguate(text + other),
        lambda: model.disambiguate_many([glossator.Target.of(text + other, 0, len(text))]),
    ]
    return [outcome(query) for query in queries]


def outcome(query):
    """The answer as JSON, or the error that refused it."""
    try:
        result = query()
    except glossator.InputError as error:
        return error
    return json.dumps([item.to_dict() for item in (result if isinstance(result, list) else [result])], allow_nan=False)


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """A new model, and a copy of its folder."""
    built = build(glossator.Texts([prose(1)]), tmp_path_factory.mktemp("twins") / "model")
    return built, glossator.load(shutil.copytree(built.path, built.path.with_name("copy")))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, deadline=None, max_examples=60, report_multiple_bugs=True)
@given(TEXTS, TEXTS)
@example("dog", " eats")
@example("hot dog", " zorp")
def test_any_query_is_answered_or_refused_and_a_copy_answers_alike(twins, text, other):
    ours, theirs = (answers(twin, text, other) for twin in twins)
    assert list(map(str, ours)) == list(map(str, theirs))
    if is_plain(text) and is_plain(other):  # words give no cause for a refusal
        assert [found for found in ours if isinstance(found, Exception)] == []


def is_plain(text):
    return text.isascii() and text.replace(" ", "").isalpha()
