import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from glossator import Target

TEXTS = ["He wore a suit to the wedding. It rained.", "", "They ate ice cream in the old garden"]


@pytest.fixture(scope="module")
def nlp(english):
    nlp = spacy.blank("en")
    nlp.add_pipe("glossator", config={"model": str(english.path)})
    return nlp


def notes(doc):
    return [(span.text, span._.senses, span._.substitutes) for span in doc.spans["glossator"]]


def test_tokens_get_the_librarys_answers(nlp, english):
    doc = nlp(TEXTS[0])
    assert [span.text for span in doc.spans["glossator"]] == ["wore", "suit", "wedding", "rained"]
    target = Target("He wore a suit to the wedding.", 10, 14)
    assert [s.key for s in doc[3]._.senses] == [s.key for s in english.disambiguate_many([target])[0].senses]
    expected = english.substitute_many([target], top=5)[0].substitutes
    assert doc[3]._.substitutes == tuple(replace(one, rewritten=None) for one in expected)
    assert doc[2]._.senses == doc[2]._.substitutes == doc[1:4]._.senses == doc[0:0]._.senses == ()


def test_a_phrase_is_one_span(nlp):
    doc = nlp(TEXTS[2])
    assert "ice cream" in doc[2:4]._.senses[0].words
    assert doc[2:4]._.substitutes
    assert doc[3]._.senses == doc[2:4]._.senses
    assert doc[2]._.substitutes == ()


@pytest.mark.parametrize("tag, expected", [("NOUN", {"n"}), ("VERB", {"v"}), ("ADP", set())])
def test_the_pipelines_tags_are_used(nlp, tag, expected):
    doc = nlp(Doc(nlp.vocab, ["the", "book"], pos=["DET", tag]))
    assert {sense.pos for sense in doc[1]._.senses} == expected


def test_a_stream_is_answered_in_batches(nlp, monkeypatch):
    alone = [[(word, senses[0].key) for word, senses, _ in notes(nlp(text))] for text in TEXTS]
    model, calls = nlp.get_pipe("glossator").model, []
    answer = model.disambiguate_many
    monkeypatch.setattr(model, "disambiguate_many", lambda *a, **k: calls.append(a) or answer(*a, **k))
    assert [[(text, senses[0].key) for text, senses, _ in notes(doc)] for doc in nlp.pipe(TEXTS)] == alone
    assert len(calls) == 1


def test_docs_can_be_saved_and_joined(nlp):
    doc = nlp(TEXTS[2])
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert notes(next(DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab))) == notes(doc)
    assert notes(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == notes(doc)
    assert notes(Doc.from_docs([nlp(TEXTS[0]), doc]))[-len(notes(doc)) :] == notes(doc)
    assert notes(pickle.loads(pickle.dumps(nlp.get_pipe("glossator")))(nlp.make_doc(TEXTS[2]))) == notes(doc)


def test_a_saved_pipeline_loads_by_entry_point_alone(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = "import spacy, sys; print(spacy.load(sys.argv[1])('an old horse')[2]._.senses[0].key)"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).startswith("horse%1:05")


def test_settings(english):
    nlp = spacy.blank("en")
    assert nlp.add_pipe("glossator").model.is_built_in
    nlp.remove_pipe("glossator")
    nlp.add_pipe("glossator", config={"model": str(english.path), "senses": 1, "substitutes": 0})
    token = nlp("an old horse")[2]
    assert (len(token._.senses), token._.substitutes) == (1, ())
