"""The command line's plumbing: exit codes, messages, JSON, batches, and corpora with next to nothing in them."""

import io
import json
import subprocess
import sys

import pytest
from small_corpus import OPTIONS, build, write

from glossator.base.limits import LONGEST_TERM
from glossator.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    build(write(folder / "docs"), folder / "model")
    (folder / "empty").mkdir()
    return folder


@pytest.fixture
def run(folder, capsys, monkeypatch):
    monkeypatch.chdir(folder)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_help_needs_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "glossator", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in ("build", "update", "explain", "concordance"))
    assert not {"numpy", "numba", "rich"} & {line.split()[-1] for line in done.stderr.splitlines()}


def test_build_from_standard_input(run, tmp_path):
    output = tmp_path / "model"
    summary = f"{output}: 3 words in 1 document, 4 terms, 0 phrases\n"
    assert run("build", "-", "-o", output, *OPTIONS, stdin=b"A dog barks.") == (0, summary, "")
    assert "A dog barks.  <stdin>:1" in run("concordance", output, "dog")[1]


def test_build_names_what_it_could_not_read(run, tmp_path):
    docs = write(tmp_path / "docs", ["a.txt"])
    (docs / "b.txt.gz").write_bytes(b"not gzip")
    code, output, errors = run("build", docs, "-o", tmp_path / "model", *OPTIONS, "--json")
    assert (code, objects(output)[0]["documents"]) == (0, 1)
    assert "docs/b.txt.gz" in errors


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build dosc -o new", "'dosc': No such file or directory; check the path"),
        ("build empty -o new", "the corpus is empty"),
        ("build - -o new", "the corpus is empty"),
        ("build docs -o docs", "is not a Glossator model; choose another output path"),
        ("build docs -o new --memory 5M", "at least 1G"),
        ("build docs -o new --wordnet nowhere", "no wordnet at nowhere"),
        ("update new docs", "there is no model at new"),
        ("info docs", "docs is not a Glossator model"),
        ("info docs/a.txt", "is not a Glossator model"),
        ("similar model chese", "did you mean cheese?"),
        ("similar model ...", "no letters or digits"),
        ("similar model dog -n 0", "from 1 up"),
        (f"similar model {'a' * (LONGEST_TERM + 1)}", "the limit is 1,000"),
        ("explain model --input nowhere", "check the path"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_line(run, folder, command, message):
    verb, *rest = command.split()
    code, output, errors = run(verb, *(OPTIONS if verb == "build" else []), *rest)
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert not (folder / "new").exists()


@pytest.mark.parametrize("command", ["info", "phrases -n 3", "phrases --units", "similar zorp no", "concordance dog"])
def test_json_is_all_that_is_printed(run, command):
    verb, *rest = command.split()
    code, output, errors = run(verb, "model", *rest, "--json")
    assert (code, errors) == (0, "")
    assert {type(line) for line in objects(output)} == {dict}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_does_not_spoil_a_batch(run, encoding):
    bad = [
        "{",
        "[]",
        "{}",
        '{"term": 3}',
        '{"term": "dog", "pos": ["n"]}',
        '{"term": "dog", "contexts": 1}',
        "[" * 10**5,
    ]
    lines = ['{"term": "zorp"}', *bad, '{"term": "dog"}']
    _, output, errors = run("explain", "model", "--input", "-", "--json", stdin="\r\n".join(lines).encode(encoding))
    first, *middle, last = objects(output)
    assert (first["term"], last["term"]) == ("zorp", "dog")
    assert [(line["line"], line["senses"], bool(line["error"])) for line in middle] == [
        (number, [], True) for number in range(2, len(lines))
    ]
    assert "7 of 9 lines" in errors


def test_text_stays_text_in_the_terminal(run, tmp_path):
    (tmp_path / "\x1b[2J.txt").write_text("A [bold]zorp[/bold] :smile: \x1b]0;title\x07 here.")
    output = tmp_path / "\x1b[31m"
    printed = [
        *run("build", tmp_path / "\x1b[2J.txt", "-o", output, *OPTIONS)[1:],
        *run("concordance", output, "zorp", "\x1b[2Jx")[1:],
    ]
    assert "[bold]zorp[/bold] :smile:" in printed[2]
    assert not {"\x1b", "\x07"} & set("".join(printed))


def test_a_terminal_that_is_not_utf8(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("A café.", "utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["build", str(tmp_path / "a.txt"), "-o", str(tmp_path / "é"), *OPTIONS]) == 0
    assert main(["concordance", str(tmp_path / "é"), "café"]) == 0
    assert b"A caf?." in sys.stdout.buffer.getvalue()


def test_a_corpus_without_words_is_refused(run, tmp_path):
    code, _, errors = run("build", "-", "-o", tmp_path / "model", *OPTIONS, stdin=b"... !!! ---")
    assert code == 1
    assert "has no words" in errors


DEGENERATE = {
    "one word": "dog",
    "one unknown word": "zorp",
    "digits": "1 2 3 44 1999",
    "stop words": "the of and the of and to the of and",
    "one long token": "a" * 2_000_000,
    "one endless sentence": "the dog eats a zorp and " * 3000,
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", DEGENERATE)
def test_every_command_copes_with_a_degenerate_corpus(run, tmp_path, name):
    text, model = DEGENERATE[name], tmp_path / "model"
    word = text.split()[0][:200]
    assert run("build", "-", "-o", model, *OPTIONS, stdin=text.encode())[0] == 0
    assert objects(run("concordance", model, word, "--json")[1])[0]["uses"]
    for verb, *rest in [
        ["info"],
        ["phrases"],
        ["phrases", "--units"],
        ["similar", word, "cat"],
        ["explain", word, "cat", "zorp"],
        ["explain", "blip", "--context", "A blip eats the dog.", "--hide"],
        *(["explain", word, "--method", method] for method in ("one-tier", "two-tier", "control")),
        ["choose", word, "cat", "car"],
        ["substitute", "The [dog] eats"],
        ["substitute", "The [dog] eats", "--method", "sre"],
        ["disambiguate", "The dog eats a zorp"],
        ["glossary"],
        ["export", "-o", tmp_path / "a.syn"],
        ["export", "-o", tmp_path / "a.vec"],
        ["update", "docs"],
    ]:
        code, _, errors = run(verb, model, *rest)
        assert code == 0 or errors.startswith("glossator: ")
