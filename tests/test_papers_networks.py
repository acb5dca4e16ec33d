"""The first paper's method on built models, through the library and the command."""

import json
from collections import Counter

import numpy as np
import pytest

from glossator import InputError, NetworkSettings, Question
from glossator.cli import main
from glossator.corpus.lookup import find
from glossator.papers.nearness import NearWords
from glossator.papers.vocabulary import NetworkVocabulary

TOPICS = {
    ("frog", "toad", "blicket"): "croak pond leap slimy tadpole lily",
    ("car", "automobile", "limousine"): "drive road engine park wheel fuel",
    ("bread", "loaf"): "bake oven slice butter crust flour",
}
OPTIONS = ["car", "toad", "bread"]


@pytest.fixture(scope="module")
def sentences():
    random = np.random.default_rng(0)
    return [
        [*random.choice(around.split(), 2).tolist(), word, *random.choice(around.split(), 2).tolist()]
        for words, around in TOPICS.items()
        for word in words * 40
    ]


@pytest.fixture(scope="module")
def model(learn, sentences):
    return learn([" ".join(sentence) for sentence in sentences], keep_repeats=True, dimensions=4)


def names(model, vocabulary):
    return [model.wordnet.words[word] for word in vocabulary.words]


def test_near_word_lists_agree_with_naive_counts(model, sentences):
    uses = Counter(word for sentence in sentences for word in sentence)
    pairs = Counter((s[i], s[j]) for s in sentences for i in range(5) for j in range(5) if 0 < abs(i - j) <= 2)
    vocabulary = NetworkVocabulary.of(model.corpus, extended=True, control=False)
    words, nearness = names(model, vocabulary), NearWords(model.corpus, vocabulary, "near", 4)
    assert set(words) == set(uses) - {"blicket"}
    for word in uses:
        expected = np.array([pairs[word, other] / max(uses[word], uses[other]) * (other != word) for other in words])
        expected[np.argsort(-expected, kind="stable")[4:]] = 0
        assert nearness.features(find(model.corpus, word)) == pytest.approx(expected)


def test_windows_fold_inflections_and_end_with_the_sentence(learn):
    corpus = learn(["The frogs croaked. Toads leap, croak and croak."]).corpus
    vocabulary = NetworkVocabulary.of(corpus, extended=True, control=False)
    lists = NearWords(corpus, vocabulary, "near", 100).lists.toarray()
    words = [corpus.wordnet.words[word] for word in vocabulary.words]
    found = {(words[i], words[j]): lists[i, j] for i, j in np.argwhere(lists) if words[i] < words[j]}
    assert found == pytest.approx({("croak", "frog"): 1 / 3, ("croak", "leap"): 1 / 3, ("leap", "toad"): 1})


def test_the_extended_vocabulary_adds_one_trivial_synset_a_word(model):
    semcor, extended = (NetworkVocabulary.of(model.corpus, extended, control=False) for extended in (False, True))
    added = set(names(model, extended)) - set(names(model, semcor))
    assert "limousine" in added
    assert extended.tags.shape[1] - semcor.tags.shape[1] == len(added)
    counts = model.wordnet.sense_count[model.wordnet.senses("car")]
    assert sorted(semcor.tags[[names(model, semcor).index("car")]].data) == sorted(counts[counts > 0])


@pytest.mark.parametrize(
    "method",
    [
        "one-tier",
        "two-tier",
        "control",
        NetworkSettings(form="full"),
        NetworkSettings(measure="ngd", near_words=8),
        NetworkSettings(constraint="pos"),
        NetworkSettings(constraint="candidates"),
        NetworkSettings("two-tier", constraint="candidates", direct=True),
    ],
)
def test_every_network_finds_the_planted_synonym(model, method):
    questions = [(term, OPTIONS) for term in ("frog", "blicket", "automobile", "loaf")]
    choices = model.choose_many(questions, hide=True, method=method)
    assert [choice.answer for choice in choices] == ["toad", "toad", "car", "bread"]


def test_first_order_ngd_sees_only_words_that_meet(model):
    choice = model.choose("frog", ["toad", "pond"], method="ngd")
    assert (choice.answer, choice.scores[0]) == ("pond", None)
    assert model.choose("frog", ["toad"], method="ngd").answer is None


def test_a_batch_answers_as_single_questions_do(model):
    terms = ["frog", "car", "blicket", "absent"] * 5
    batch = model.explain_many(terms, hide=True, method=NetworkSettings(iterations=5), top=1)
    alone = [model.explain(term, hide=True, method=NetworkSettings(iterations=5), top=1) for term in terms]
    assert batch == alone


@pytest.mark.parametrize("method", ["one-tier", "two-tier", "control", "ngd"])
def test_a_hidden_word_never_comes_back(model, method):
    result = model.explain("cars", hide=True, method=method, top=1000)
    assert result.senses
    assert result.status == "unknown"
    assert not any(sense.key.startswith("car%") or "car" in sense.words for sense in result.senses)
    assert sum(sense.confidence for sense in result.senses) < 1.01
    assert model.choose("car", ["car", "road"], hide=True, method=method).scores[0] is None


def test_a_word_that_is_not_hidden_finds_its_own_sense(model):
    result = model.explain("bread", method="one-tier")
    assert result.status == "listed"
    assert "bread" in result.senses[0].words
    assert set(result.contexts) == set(TOPICS["bread", "loaf"].split())


def test_part_of_speech_constrains_the_synsets(model):
    assert {sense.pos for sense in model.explain("blicket", pos="v", method="one-tier").senses} == {"v"}


def test_declining(model):
    cautious = NetworkSettings(margin=0.5, iterations=1)
    assert model.choose("blicket", OPTIONS, method=cautious).answer == "toad"
    unsure = model.choose("blicket", ["toad", "frog"], method=cautious)
    assert unsure.answer is None
    assert "margin" in unsure.reason
    assert not model.explain("blicket", method=cautious).senses


@pytest.mark.parametrize("method", ["two-tier", "ngd", NetworkSettings(constraint="candidates", direct=True)])
def test_no_evidence_is_a_result(model, method):
    assert "does not occur" in model.choose("frogg", OPTIONS, method=method).reason
    choice = model.choose("frog", ["zebra"], method=method)
    assert (choice.answer, choice.scores) == (None, (None,))


def test_convergence_ends_at_the_explanation(model):
    result = model.convergence("frog", hide=True, iterations=7, top=2)
    explanation = model.explain("frog", hide=True, method=NetworkSettings(iterations=7), top=2)
    assert tuple(trace.sense for trace in result.traces) == explanation.senses
    assert len(result.others) == len(result.traces[0].activities) == 7
    assert result.traces[0].activities[-1] > result.others[-1]
    assert json.loads(json.dumps(result.to_dict()))["neurons"] == result.neurons
    assert "does not occur" in model.convergence("absent").reason


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "three-tier"}, "no method"),
        ({"iterations": 0}, "iterations"),
        ({"margin": float("nan")}, "margin"),
        ({"direct": True}, "candidates"),
        ({"method": "control", "form": "full"}, "full form"),
        ({"constraint": "candidates"}, "only choose"),
        ({"constraint": "pos"}, "part of speech"),
    ],
)
def test_bad_settings_are_named(model, settings, cause):
    with pytest.raises(InputError, match=cause):
        model.explain("frog", method=NetworkSettings(**settings))


def test_networks_take_no_context(model):
    with pytest.raises(InputError, match="whole corpus"):
        model.explain_many([Question("frog", ("A frog leaps.",))], method="control")


def test_command_passes_the_options_on(model, capsys):
    options = ["--hide", "--method", "two-tier", "--constraint", "candidates", "--direct", "--near-words", "5"]
    assert main(["choose", str(model.path), "frog", *OPTIONS, "--json", *options]) == 0
    settings = NetworkSettings("two-tier", constraint="candidates", direct=True, near_words=5)
    assert json.loads(capsys.readouterr().out) == model.choose("frog", OPTIONS, hide=True, method=settings).to_dict()
    assert main(["choose", str(model.path), "frog", *OPTIONS, "--margin", "0.1"])
    assert "--method" in capsys.readouterr().err
