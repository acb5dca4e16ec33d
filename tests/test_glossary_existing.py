"""A project's own glossary, in each markup."""

import pytest

from glossator import Existing, InputError
from glossator.glossary import formats
from glossator.glossary.results import Entry, Glossary
from glossator.results import Definition

PAGES = {
    "sphinx.rst": """\
Glossary
========

.. glossary::
    :sorted:

    write-ahead log
    WAL : logs
        A *journal* of
        changes.

        nested
            No term of its own.

    .. a comment

    ``tuple``
        A row.
""",
    "list.rst": "Terms\n=====\n\nWrite-ahead log (WAL)\n   A journal of changes.\n\ntuple\n   A row.\n",
    "headings.rst": "Terms\n=====\n\nwrite-ahead log (WAL)\n---------------------\n\nA journal of changes.\n\n"
    "tuple\n-----\n\nA row.\n",
    "myst.md": "# Glossary\n\n:::{glossary}\n:sorted:\n\nwrite-ahead log\nWAL\n  A *journal* of changes.\n\n"
    "`tuple`\n  A row.\n:::\n",
    "headings.md": "---\ntitle: Words\n---\n\n# Glossary\n\n## W\n\n### Write-ahead log (WAL) {#wal}\n\n"
    "A journal of changes.\n\n## T\n\n### **tuple**\n\nA row.\n",
    "list.md": "# Glossary\n\nwrite-ahead log, WAL\n: A journal of changes.\n\ntuple\n: A row.\n",
    "bold.md": "# Glossary\n\n- **Write-ahead log** (WAL): A journal of changes.\n- **tuple:** A row.\n",
    "table.md": "Term | Meaning\n---|---\n<span id=w>write-ahead log</span> (WAL) | A journal of changes.\n"
    "`tuple` | A row.\n",
    "page.html": "<h1>Glossary</h1>\n<dl>\n<dt>Write-ahead log (WAL)</dt>\n<dd>A journal of changes.</dd>\n"
    "<dt>tuple</dt>\n<dd>A row.</dd></dl>",
    "terms.csv": "Our terms\n\nOwner;Term;Abbreviation;Description\nAl;write-ahead log;WAL;A journal of changes.\n"
    "Bo;tuple;;A row.\n",
    "terms.tbx": """<?xml version="1.0" encoding="UTF-16"?>
<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
<conceptEntry id="1"><langSec xml:lang="de"><termSec><term>Protokoll</term></termSec></langSec>
<langSec xml:lang="en-GB"><descrip type="definition">A journal of changes.</descrip>
<termSec><term>write-ahead log</term></termSec><termSec><term>WAL</term></termSec></langSec></conceptEntry>
<conceptEntry id="2"><descrip type="definition">A row.</descrip>
<langSec xml:lang="en"><termSec><term>tuple</term></termSec></langSec></conceptEntry></body></text></tbx>""",
}


def defined(term, text, **fields):
    return Entry(term, "word", definition=Definition(text, 0, 0, "docs/a.md", 1), **fields)


DRAFT = Glossary(
    (
        defined("WAL", "Ours."),
        defined("Tuples", "Ours."),
        defined("café | bar", "A place with *stars*."),
        defined("heap", "A file of rows."),
    )
)


@pytest.fixture(params=PAGES)
def existing(request, tmp_path):
    (path := tmp_path / request.param).write_text(PAGES[request.param], "utf-8-sig", newline="\r\n")
    return Existing.read(path)


def test_terms_and_wording_are_read(existing):
    assert [[name.lower() for name in entry.names] for entry in existing.entries] == [
        ["write-ahead log", "wal"],
        ["tuple"],
    ]
    assert existing.entries[0].definition.startswith("A journal of changes.")
    assert existing.entries[1].definition == "A row."
    if existing.convention.format != "tbx":
        assert "tuple" in PAGES[existing.path.name].splitlines()[existing.entries[1].line - 1]


def test_what_it_lacks_is_written_in_its_markup(existing, tmp_path):
    path = tmp_path / f"new{existing.path.suffix}"
    for _ in range(2):  # the second replaces the first
        formats.write(existing.lacking(DRAFT), path, like=existing)
    written = Existing.read(path)
    assert [entry.names[0] for entry in written.entries] == ["café | bar", "heap"]
    assert written.entries[0].definition.startswith("A place with *stars*.")
    assert (written.convention.style, written.convention.mark) == (existing.convention.style, existing.convention.mark)
    assert written.convention.roles[: len(existing.convention.roles)] == existing.convention.roles


def test_its_wording_wins_in_a_merger(existing):
    merged = existing.merged(DRAFT).entries
    assert [entry.term.lower() for entry in merged] == ["write-ahead log", "tuple", "café | bar", "heap"]
    assert merged[1].definition.text == "A row."


def test_it_is_never_replaced(existing, tmp_path):
    before = existing.path.read_bytes()
    (link := tmp_path / "link.md").symlink_to(existing.path)
    with pytest.raises(InputError, match="never replaced"):
        formats.write(DRAFT, link, like=existing, force=True)
    assert existing.path.read_bytes() == before


@pytest.mark.parametrize("format", ["markdown", "sphinx", "myst", "html", "csv", "tbx"])
def test_our_own_pages_can_be_the_existing_glossary(tmp_path, format):
    formats.write(DRAFT, path := tmp_path / f"ours{formats.FORMATS[format].extension}", format)
    assert len(Existing.read(path).entries) == 4
    assert Existing.read(path).lacking(DRAFT).entries == ()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", "# Glossary\n\nSome words.\n", "has no entries"),
        ("a.csv", "tuple,A row.\n", "headed 'term'"),
        ("a.tbx", "<martif>", "not well-formed"),
        ("a.tbx", "<html/>", "its root is <html>"),
        ("a.pages", "", "cannot tell the markup"),
    ],
)
def test_what_is_no_glossary_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        Existing.read(tmp_path / name)
