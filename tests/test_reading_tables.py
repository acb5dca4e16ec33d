"""A table gives the text of every row, or a question. It never gives identifiers in the place of text."""

import json

import pytest

from glossator.base.errors import InputError
from glossator.reading import find_sources, read

ONE, TWO = "The pump is shut at night.", "The valve is opened by hand."


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def texts(tmp_path):
    def run(name, content, text_field=None):
        (tmp_path / name).write_text(content)
        (source,), _ = find_sources(tmp_path / name, tmp_path / "scratch", tmp_path / "model")
        paragraphs = b"".join(read(source, text_field)).decode().split("\x1e")
        return [text.strip() for text in paragraphs if text.strip()]

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"id,document,abstract\n1,a.pdf,{ONE}\n2,b.pdf,{TWO}\n"),
        ("a.csv", f"Report,,\nExported,2024-01-01,\n\nid,kind,body\n1,text,{ONE}\n2,document,{TWO}\n"),
        ("a.csv", f",content\n0,{ONE}\n1,{TWO}\n"),
        ("a.tsv", f'id\ttext\n1\t"{ONE}\n\n{TWO}"\n'),
        ("a.jsonl", lines({"version": "v 1"}, {"id": "a", "text": ONE}, {"id": "b", "text": TWO})),
        ("a.jsonl", lines({"n": 1, "note": ONE}, {"n": 2, "note": None}, {"n": 3, "note": TWO})),
    ],
)
def test_the_text_is_found(texts, name, content):
    assert texts(name, content) == [ONE, TWO]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"id,kind,note\n1,document,{ONE}\n2,memo,{TWO}\n"),
        ("a.csv", f",kind,note\n0,memo,{ONE}\n1,text,{TWO}\n"),
        ("a.csv", f"id,document,note\n1,Annual report,{ONE}\n2,Site plan,{TWO}\n"),
        ("a.jsonl", lines({"id": "a-1"}, {"id": "a-2", "note": ONE}, {"id": "a-3", "note": TWO})),
        ("a.jsonl", lines({"document": "a1.pdf", "note": ONE}, {"document": "a2.pdf", "note": TWO})),
        ("a.jsonl", lines(*[{"title": "A title"}] * 300, {"note": ONE}, {"note": TWO})),
    ],
)
def test_in_doubt_the_user_is_asked(texts, name, content):
    with pytest.raises(InputError, match="use --text-field"):
        texts(name, content)
    assert texts(name, content, "note") == [ONE, TWO]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"1,document,{ONE}\n2,memo,{TWO}\n"),
        ("a.jsonl", lines({"id": "a-1", "paragraphs": [ONE, TWO]})),
        ("a.jsonl", lines({"title": "The pump", "page": {"text": ONE}})),
        ("a.jsonl", lines({"text": ONE}, {"content": TWO})),
    ],
)
def test_no_other_field_passes_for_the_text(texts, name, content):
    with pytest.raises(InputError, match="use --text-field"):
        texts(name, content)


@pytest.mark.parametrize("last", [TWO, 'It is 12"', '"Stop," she said.'])
def test_a_stray_quote_in_tsv_stays_in_its_row(texts, last):
    rows = ['"It is never closed.', ONE, last]
    assert texts("a.tsv", "text\tid\n" + "".join(f"{row}\tx{n}\n" for n, row in enumerate(rows))) == rows
    assert texts("a.tsv", "id\ttext\n" + "".join(f"x{n}\t{row}\n" for n, row in enumerate(rows))) == rows
