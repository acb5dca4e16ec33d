import csv
import io
import json
import shutil

import lxml.html
import pyromark
import pytest
from playwright.sync_api import expect, sync_playwright
from programs import need
from sphinx.cmd.build import build_main

from glossator import InputError
from glossator.glossary import formats
from glossator.glossary.results import Entry, Glossary, Place
from glossator.results import Definition, Sense

AWKWARD = [
    "*not emphasis* and **not bold**, _nor this_, `code`, ``literal``, |sub|, link_, [1]_ and a\\b",
    "<script>document.title = 'run'</script> <b>bold</b> &amp; <!--entries--> [a](b) ![c](d)",
    ".. include:: other.rst",
    ":ref:`nowhere` {ref}`nowhere` {{ x }} $x$ ~~gone~~",
    "- no list --verbose",
    "1. no list",
    "a) no list",
    "# no heading #",
    "```",
    "-----",
    "% no comment",
    "(target)=",
    ">>> no test",
    "=SUM(A1:A2)",
    "@home, name@example.org, http://example.org/a_b_",
    "opens no literal block::",
    "term : classifier",
]
FORMATS = ["markdown", "sphinx", "myst", "html", "csv", "json", "jsonl"]
PLACES = (Place("wal_intro.rst", 12, 5),)
PLAIN = (
    Entry(
        "write-ahead log",
        "phrase",
        ("write-ahead logs",),
        40,
        acronym="WAL",
        definition=Definition("A write-ahead log is a journal of changes.", 2, 17, "wal_intro.rst", 12),
        senses=(Sense("log%1:10:01::", 0.62, ("log",), "n", "a written record", ()),),
        related=("checkpoint",),
        places=PLACES,
    ),
    Entry("LSN", "acronym", uses=9, expansion="Log Sequence Number", related=("write-ahead log",), places=PLACES),
    Entry(
        "checkpoint",
        "word",
        uses=7,
        definition=Definition("Comes after an LSN.", 0, 0, "", 0, "reviewer"),
        places=PLACES,
    ),
)
AWKWARD_ENTRIES = tuple(
    Entry(text, "phrase", definition=Definition(text, 0, 1, text, 1), related=(text,), places=PLACES)
    for text in AWKWARD
)
GLOSSARY = Glossary(PLAIN + AWKWARD_ENTRIES)


def assert_text_stayed_text(page, term_tag):
    terms = [element.text_content().rstrip("¶") for element in page.iter(term_tag)]
    paragraphs = [element.text_content() for element in page.iter("p")]
    assert [text for text in AWKWARD if text not in terms] == []
    assert [text for text in AWKWARD if text not in paragraphs] == []
    assert not page.xpath(
        ".//script | .//b | .//em | .//strong | .//code | .//img | .//a[not(starts-with(@href, '#'))]"
    )


@pytest.mark.parametrize(("format", "name"), [("sphinx", "terms.rst"), ("myst", "terms.md")])
def test_sphinx_builds_the_directive_without_a_warning(tmp_path, format, name):
    (tmp_path / "conf.py").write_text("extensions = ['myst_parser']\nsmartquotes = False\n")
    (tmp_path / "index.rst").write_text("Top\n===\n\nSee :term:`WAL`.\n\n.. toctree::\n\n   terms\n")
    formats.write(GLOSSARY, tmp_path / name, format)
    assert build_main(["-W", "-n", "-q", str(tmp_path), str(tmp_path / "out")]) == 0
    [page] = lxml.html.parse(tmp_path / "out/terms.html").getroot().find_class("glossary")
    assert_text_stayed_text(page, "dt")
    assert page.xpath(".//a[@href='#term-checkpoint' and contains(@class, 'reference')]")


def test_markdown():
    text = formats.render(GLOSSARY, "markdown")
    assert_text_stayed_text(lxml.html.fromstring(pyromark.html(text)), "h2")
    assert "- WordNet: log: a written record (0.62)\n" in text
    assert "[write-ahead log](#write-ahead-log)" in text
    assert text.index("## checkpoint") < text.index("## LSN") < text.index("## write-ahead log")


def test_csv_holds_no_formula():
    rows = list(csv.DictReader(io.StringIO(formats.render(GLOSSARY, "csv"))))
    assert [row["term"].removeprefix("'") for row in rows] == [entry.term for entry in GLOSSARY.entries]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert [rows[0][name] for name in ("source", "sense_key", "uses")] == ["wal_intro.rst:12", "log%1:10:01::", "40"]


def test_json():
    entries = json.loads(formats.render(GLOSSARY, "json"))["entries"]
    assert entries == GLOSSARY.to_dict()["entries"]
    lines = formats.render(GLOSSARY, "jsonl").splitlines()
    assert list(map(json.loads, lines)) == [{"generator": "Glossator", **entry} for entry in entries]


@pytest.mark.parametrize("format", FORMATS)
def test_only_a_draft_is_replaced_and_no_control_character_is_written(tmp_path, format):
    path = tmp_path / "out"
    formats.write(Glossary(PLAIN), path, format)
    formats.write(Glossary((Entry("a", "word", places=(Place("x\x1b[2J\r\udc80.txt", 1, 1),)),)), path, format)
    assert path.read_bytes().decode().replace("\n", "").isprintable()
    path.write_text("# Glossary\n\nWritten with care.\n")
    with pytest.raises(InputError, match="--force"):
        formats.write(GLOSSARY, path, format)
    assert "care" in path.read_text()
    formats.write(GLOSSARY, path, format, force=True)
    assert "LSN" in path.read_text("utf-8")


def test_the_page_searches_in_a_browser(tmp_path):
    formats.write(GLOSSARY, tmp_path / "terms.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=need(shutil.which("chromium"), "Chromium (Debian: chromium)")
        ).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "terms.html").as_uri())
        shown = page.locator("article:visible h2 a")
        assert set(shown.all_text_contents()) == {entry.term for entry in GLOSSARY.entries}
        page.get_by_role("searchbox").fill("lsn")
        expect(shown).to_have_text(["LSN", "checkpoint"])
        page.locator("article:visible dd").get_by_role("link", name="write-ahead log").click()
        expect(page.locator("article:target")).to_contain_text("a journal of changes")
        expect(page.locator("article:target")).to_be_in_viewport()
        page.get_by_role("combobox").select_option("rank")
        expect(shown.first).to_have_text("write-ahead log")
        assert (page.title(), errors, len(requests)) == ("Glossary", [], 1)
