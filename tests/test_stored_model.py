"""A model of format version 1 opens in every release, and any query gets an answer or one of our own errors."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_corpus import build, prose

import glossator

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
TEXTS = st.lists(st.sampled_from(WORDS) | st.characters(), max_size=8).map("".join)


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
        lambda: model.substitute(text),
        lambda: model.substitute(text + other, 0, len(text)),
        lambda: model.substitute(f"{other} [{text}]", method="sre"),
        lambda: model.expand(text + other),
        lambda: model.expand(text + other, method="sre"),
        lambda: model.augment(text + other, protect=[other]),
        lambda: model.disambiguate(text + other),
        lambda: model.disambiguate_many([glossator.Target.of(text + other, 0, len(text))]),
    ]
    found = []
    for query in queries:
        with suppress(glossator.GlossatorError):
            result = query()
            found += [item.to_dict() for item in (result if isinstance(result, list) else [result])]
    return json.dumps(found, allow_nan=False)


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """A new model, and a copy of its folder."""
    built = build(glossator.Texts([prose(1)]), tmp_path_factory.mktemp("twins") / "model")
    return built, glossator.load(shutil.copytree(built.path, built.path.with_name("copy")))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, deadline=None, max_examples=60, report_multiple_bugs=True)
@given(TEXTS, TEXTS)
def test_any_query_is_answered_or_refused_and_a_copy_answers_alike(twins, text, other):
    assert answers(twins[0], text, other) == answers(twins[1], text, other)
