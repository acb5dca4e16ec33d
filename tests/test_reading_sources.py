"""From inputs to a list of documents."""

import io
import os
import pickle
import sys

import fsspec
import pytest

from glossator.base import store
from glossator.base.errors import InputError
from glossator.reading import Texts, find_sources, read


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda inputs: find_sources(inputs, tmp_path / "scratch", tmp_path / "docs/model")


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("Some plain words.\n")


def test_folder_gives_its_documents_once(find, tmp_path):
    docs = tmp_path / "docs"
    write(docs, "README", "a b/NOTES.MD", "z.rst.txt", "old.doc")
    write(docs, "a.py", "a.png", "Makefile", "requirements.txt", ".git/a.txt", "node_modules/a.md", "model/a.txt")
    write(docs, "env/pyvenv.cfg", "env/a.txt", f"other/{store.LOCK}", "other/a.txt", "../outside.txt")
    (docs / "script").write_text("#!/bin/sh\necho some plain words\n")
    (docs / "program").write_bytes(bytes(range(256)))
    for link, target in {"a b/loop": docs, "up": tmp_path, "again.rst": "z.rst.txt", "gone.txt": "nowhere"}.items():
        (docs / link).symlink_to(target)
    sources, skipped = find(["docs/", docs / "README"])
    assert [source.name for source in sources] == ["docs/README", "docs/a b/NOTES.MD", "docs/z.rst.txt"]
    assert [source.is_markup for source in sources] == [False, True, True]
    assert [entry.name for entry in skipped] == ["docs/gone.txt", "docs/old.doc"]
    assert pickle.loads(pickle.dumps(sources)) == sources


def test_names_are_distinct_and_printable(find, tmp_path):
    write(tmp_path, "a/x.txt", "b/x.txt", "c/\x1b.txt")
    assert [source.name for source in find(["a/x.txt", "b/x.txt", "c"])[0]] == ["a/x.txt", "b/x.txt", "c/\ufffd.txt"]


def test_stamp_follows_the_file(find, tmp_path):
    write(tmp_path, "a.txt")
    before = find("a.txt")
    assert find("a.txt") == before
    os.utime("a.txt", (1, 1))
    assert find("a.txt")[0][0].stamp != before[0][0].stamp


@pytest.mark.parametrize(
    "inputs", ["dosc", "A whole sentence here.", ["dosc"], ["my old notes folder"], ["Is it this one?", "dosc/"], [3]]
)
def test_mistyped_path_is_no_corpus(find, inputs):
    with pytest.raises(InputError, match="cannot read"):
        find(inputs)


@pytest.mark.parametrize("wrap", [list, iter, Texts])
def test_texts(find, wrap):
    (source,), _ = find(wrap(["Hi", "", "It is one.\nIt is two.", "Either/or is fine."]))
    assert source.name == "<texts>"
    assert b"".join(read(source)) == b"Hi\x1e\n\x1e\nIt is one.\x1e It is two.\x1e\nEither/or is fine.\x1e\n"


def test_texts_must_be_strings(find):
    with pytest.raises(InputError, match="text 2 is float"):
        find(Texts(["a", float("nan")]))


def test_standard_input(find, monkeypatch):
    def spool(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return find("-")[0][0]

    source = spool(b"Some words")
    assert (source.name, list(read(source))) == ("<stdin>", [b"Some words\x1e"])
    assert spool(b"Some words").stamp == source.stamp != spool(b"Some other").stamp


def test_url(find, tmp_path):
    for name in ("a.md", "a.png"):
        fsspec.filesystem("memory").pipe(f"/{tmp_path.name}/docs/{name}", b"*Words*")
    (source,), _ = find(f"memory://{tmp_path.name}/docs")
    assert (source.name, list(read(source))) == ("docs/a.md", [b"\x04Words\x04\x1e"])
