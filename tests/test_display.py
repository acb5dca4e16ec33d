import subprocess
import sys

import lxml.html
import pytest

import glossator
from glossator.explaining.results import Explanation
from glossator.glossary.results import Decision, Entry, Glossary
from glossator.results import Example, Neighbour, Reason, Sense
from glossator.substituting.results import Column, Expansion, Substitute

MARKUP = '<script>alert("&")</script>'


def explanation(text="dog"):
    senses = tuple(Sense(f"{text}%{n}", 1 / n, (text,), "n", text, (text,), (Reason(text, (text,)),)) for n in (1, 2))
    example = Example(f"{text} {text} {text}", len(text) + 1, 2 * len(text) + 1, text, 7)
    return Explanation(text, senses, 9, definition=example, neighbours=(Neighbour(text, 0.5, 3),), examples=(example,))


def test_a_frame_has_a_row_for_each_sense():
    frame = explanation().to_frame()
    columns = ["term", "uses", "definition_line", "sense_rank", "sense_key", "sense_confidence"]
    assert frame[columns].values.tolist() == [["dog", 9, 7, 1, "dog%1", 1.0], ["dog", 9, 7, 2, "dog%2", 0.5]]


def test_a_result_without_answers_keeps_its_row_and_the_columns():
    empty = Explanation("wug", (), reason="no uses")
    frame = glossator.to_frame(iter([empty, explanation()]))
    assert frame.term.tolist() == ["wug", "dog", "dog"]
    assert frame.sense_key.isna().tolist() == [True, False, False]
    assert list(empty.to_frame()) == list(frame)
    assert glossator.to_frame([]).empty


def test_rows_go_down_through_answers_but_not_into_evidence():
    substitutes = (Substitute("huge", "huge", 0.5), Substitute("large", "large", 0.4))
    frame = Expansion("big wug", (Column("big", 0, 3, substitutes), Column("wug", 4, 7, ()))).to_frame()
    assert frame.column_text.tolist() == ["big", "big", "wug"]
    assert frame.substitute_text.dropna().tolist() == ["huge", "large"]
    entry = Entry("dog", "word", senses=explanation().senses, decision=Decision("dog", "accept"))
    frame = Glossary((entry,)).to_frame()
    assert frame[["entry_term", "entry_decision_verdict"]].values.tolist() == [["dog", "accept"]]
    assert frame.entry_senses[0][1]["key"] == "dog%2"


def test_another_list_can_give_the_rows():
    assert explanation().to_frame("neighbours").neighbour_similarity.tolist() == [0.5]
    with pytest.raises(glossator.InputError, match="senses, neighbours"):
        explanation().to_frame("friends")
    with pytest.raises(glossator.InputError, match="give a result"):
        glossator.to_frame(["dog"])


def test_every_kind_of_answer_makes_a_frame_and_a_page(english):
    results = [
        english.info(),
        english.complete("hor")[0],
        english.similar("horse"),
        english.concordance("horse"),
        english.phrases(top=1)[0],
        english.explain("horse"),
        english.choose("horse", ["pony", "spoon"]),
        english.convergence("horse", iterations=2),
        english.substitute("an old [horse]"),
        english.expand("an old horse"),
        english.augment("an old horse"),
        english.disambiguate("an old horse"),
    ]
    for result in results:
        assert len(result.to_frame()) >= 1
        assert lxml.html.fromstring(result._repr_html_()).find("b").text == type(result).__name__


def test_text_stays_text_in_a_notebook():
    hostile = explanation(MARKUP)
    for result in (hostile, hostile.definition, Glossary((Entry(MARKUP, "word", senses=hostile.senses),), (MARKUP,))):
        page = lxml.html.fromstring(result._repr_html_())
        assert not page.xpath("//script")
        assert MARKUP in page.text_content()
    assert lxml.html.fromstring(hostile._repr_html_()).xpath("//mark/text()") == [MARKUP, MARKUP]
    assert "a ? b" in Neighbour("a \ud800 b", 1, 1)._repr_html_()


def test_a_long_result_is_cut_short_in_a_notebook():
    html = Glossary(tuple(Entry(f"term{n}", "word") for n in range(1000)))._repr_html_()
    assert "term29" in html and "term30" not in html and "970 more" in html


def test_pandas_is_needed_only_for_frames():
    code = "import sys; sys.modules['pandas'] = None; from glossator.results import Reason; r = Reason('a', ()); "
    run = subprocess.run([sys.executable, "-c", code + "print(r._repr_html_()); r.to_frame()"], capture_output=True)
    assert b"Reason" in run.stdout
    assert b"pip install '.[pandas]'" in run.stderr
