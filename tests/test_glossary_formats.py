import csv
import io
import json
import re
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import lxml.html
import pyromark
import pytest
from playwright.sync_api import expect, sync_playwright
from programs import need
from sphinx.cmd.build import build_main

from glossator import InputError
from glossator.glossary import formats
from glossator.glossary.results import Entry, Glossary, Place
from glossator.results import Definition, Example, Sense

PUBLISHING = Path(__file__).parents[1] / "docs" / "publishing.md"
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
PLACES = (Place("wal_intro.rst", 12, 5),)
PLAIN = (
    Entry(
        "write-ahead log",
        "phrase",
        ("write-ahead logs",),
        40,
        acronym="WAL",
        broader=("checkpoint",),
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
GLOSSARY = Glossary(PLAIN + AWKWARD_ENTRIES, notice="Copyright Princeton")
PAGES = ["markdown", "sphinx", "myst", "html"]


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
    assert "[write-ahead log](#write-ahead-log)" in text
    assert text.index("## checkpoint") < text.index("## LSN") < text.index("## write-ahead log")


@pytest.mark.parametrize("format", PAGES)
def test_readers_see_no_evidence_and_no_term_without_a_meaning(format):
    bare = Entry("heap", "word", uses=7, example=Example("The heap grows.", 4, 8, "a.md", 3))
    glossary = Glossary((replace(PLAIN[0], related=("heap",)), bare), notice="Copyright Princeton")
    page, draft = (formats.render(glossary, format, draft=draft) for draft in (False, True))
    for evidence in ("heap", "The heap grows.", "40 times", "a written record", "wal_intro.rst:12", "Princeton"):
        assert evidence in draft
        assert evidence not in page
    assert "Also written" in page
    assert "write-ahead logs" not in page.replace("|write-ahead logs", "")
    assert formats.left_off(glossary, format) == ["heap"]


@pytest.mark.parametrize("format", formats.FORMATS)
def test_each_format_says_who_wrote_a_definition(format):
    source = Example("The heap grows.", 4, 8, "storage.md", 3)
    written = Entry("heap", "word", definition=Definition("A file.", 0, 0, "", 0, "writer", sources=(source,)))
    quoted = Entry("log", "word", definition=Definition("a record", 0, 0, "", 0, "wordnet"))
    text = formats.render(Glossary((written, quoted), notice="Copyright Princeton"), format).lower()
    assert ('"writer"' if "json" in format else "written by a model") in text
    assert "storage" in text
    assert "copyright princeton" in text


@pytest.mark.parametrize(
    ("base_url", "url"),
    [
        ("https://example.org/v1", "https://example.org/v1/a%20b/c.md"),
        ("https://example.org/{stem}.html#L{line}", "https://example.org/a%20b/c.html#L7"),
    ],
)
def test_links_lead_to_the_published_documents(base_url, url):
    glossary = Glossary((Entry("heap", "word", definition=Definition("A file.", 0, 0, "docs/a b/c.md", 7)),))
    assert f"- Defined in: [C]({url})" in formats.render(glossary, "markdown", base_url=base_url)
    with pytest.raises(InputError, match="no base for links"):
        formats.render(glossary, "html", base_url="javascript:alert(1)")


def test_mkdocs_builds_the_page_and_shows_tooltips(tmp_path):
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    (docs := tmp_path / "docs").mkdir()
    (docs / "index.md").write_text("The WAL has an LSN. Write-ahead logs grow, as does no list.")
    formats.write(GLOSSARY, docs / "glossary.md")
    formats.write(GLOSSARY, tmp_path / "abbreviations.md", "mkdocs")
    settings = re.search(r"```yaml\n(markdown_extensions.*?)```", PUBLISHING.read_text(), re.S)[1]
    (tmp_path / "mkdocs.yml").write_text(f"site_name: Test\nstrict: true\n{settings}")
    with chdir(tmp_path):
        build(load_config("mkdocs.yml"))
    page = lxml.html.parse(tmp_path / "site/index.html").getroot()
    assert {abbr.text: abbr.get("title") for abbr in page.iter("abbr")} == {
        "WAL": "write-ahead log: A write-ahead log is a journal of changes.",
        "LSN": "Log Sequence Number",
        "Write-ahead logs": "A write-ahead log is a journal of changes.",
    }
    [main] = lxml.html.parse(tmp_path / "site/glossary/index.html").xpath("//*[@role='main']")
    assert_text_stayed_text(main, "h2")


def test_translate_toolkit_reads_the_termbase():
    from translate.storage.tbx import tbxfile

    units = {unit.source: unit for unit in tbxfile.parsestring(formats.render(GLOSSARY, "tbx").encode()).units}
    assert set(units) == {entry.term for entry in GLOSSARY.entries}
    assert units["write-ahead log"].getnotes("definition") == "A write-ahead log is a journal of changes."
    assert units["LSN"].xmlelement.xpath(".//term/text()") == ["LSN", "Log Sequence Number"]


def test_rdflib_reads_the_concept_scheme():
    from rdflib import SKOS, Graph, Literal

    graph = Graph().parse(data=formats.render(GLOSSARY, "skos"), format="turtle", publicID="https://example.org/g")
    concepts = {str(label): concept for concept, label in graph.subject_objects(SKOS.prefLabel)}
    assert set(concepts) == {entry.term for entry in GLOSSARY.entries} | {"log"}
    log = concepts["write-ahead log"]
    assert set(graph.objects(log, SKOS.broader)) == {concepts["checkpoint"], concepts["log"]}
    assert list(graph.objects(log, SKOS.altLabel)) == [Literal("WAL", "en")]
    assert list(graph.objects(log, SKOS.related)) == []  # it is broader already
    assert set(AWKWARD) <= set(map(str, graph.objects(None, SKOS.definition)))


def test_excel_is_told_the_encoding(tmp_path):
    formats.write(Glossary((Entry("café", "word"),)), tmp_path / "terms.csv")
    assert (tmp_path / "terms.csv").read_bytes().startswith(b"\xef\xbb\xbfterm,")
    assert "café" in (tmp_path / "terms.csv").read_text("utf-8")


def test_a_page_of_the_first_release_is_replaced(tmp_path):
    (path := tmp_path / "terms.md").write_text("# Glossary\n\nDrafted by Glossator. Record changes in the review file")
    formats.write(GLOSSARY, path)
    assert "LSN" in path.read_text("utf-8")


def test_csv_holds_no_formula():
    rows = list(csv.DictReader(io.StringIO(formats.render(GLOSSARY, "csv").removeprefix("\ufeff"))))
    assert [row["term"].removeprefix("'") for row in rows] == [entry.term for entry in GLOSSARY.entries]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert [rows[0][name] for name in ("source", "sense_key", "uses")] == ["wal_intro.rst:12", "log%1:10:01::", "40"]


def test_json():
    entries = json.loads(formats.render(GLOSSARY, "json"))["entries"]
    assert entries == GLOSSARY.to_dict()["entries"]
    lines = formats.render(GLOSSARY, "jsonl").splitlines()
    entries[0]["notice"] = GLOSSARY.notice
    assert list(map(json.loads, lines)) == [{"generator": "Glossator", **entry} for entry in entries]


@pytest.mark.parametrize("format", formats.FORMATS)
def test_only_a_draft_is_replaced_and_no_control_character_is_written(tmp_path, format):
    path = tmp_path / "out"
    formats.write(Glossary(PLAIN), path, format)
    odd = "x\x1b[2J\r\udc80.txt"
    entry = Entry("a", "word", definition=Definition(odd, 0, 0, odd, 1), places=(Place(odd, 1, 1),))
    formats.write(Glossary((entry,)), path, format, draft=True)
    formats.write(Glossary((entry,)), path, format, base_url="https://example.org")
    assert path.read_bytes().decode("utf-8-sig").replace("\n", "").isprintable()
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
