import pytest
from playwright.sync_api import expect

from glossator.glossary import formats
from glossator.glossary.results import Entry, Glossary, Place
from glossator.results import Definition

pytest_plugins = ["browsing"]


def entry(term, text, **more):
    definition = Definition(text, 0, 0, "postgres/manual.html", 1)
    return Entry(term, "word", definition=definition, places=(Place("postgres/manual.html", 1, 3),), **more)


ENTRIES = (
    *(entry(f"item {number}", "It goes to the log, which we write ahead of time.") for number in range(60)),
    entry("postmaster", "The first postgres process."),
    entry("WAL", "A record of changes.", expansion="Write-Ahead Log"),
)


@pytest.fixture
def phone(browser, tmp_path):
    path = tmp_path / "glossary.html"
    formats.write(Glossary(ENTRIES), path, draft=True)
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        page.goto(path.as_uri())
        yield page


def test_a_search_shows_the_term_itself_first_and_in_sight(phone):
    assert phone.get_by_role("searchbox").bounding_box()["width"] > 300
    phone.evaluate("scrollTo(0, 3000)")
    phone.get_by_role("searchbox").fill("write ahead log")
    first = phone.locator("article:visible h2").first
    expect(first).to_contain_text("WAL")
    expect(first).to_be_in_viewport(ratio=1)
    controls = phone.locator("#controls").bounding_box()
    assert first.bounding_box()["y"] >= controls["y"] + controls["height"]


def test_file_paths_are_not_searched(phone):
    phone.get_by_role("searchbox").fill("postgres")
    expect(phone.locator("article:visible h2")).to_have_text(["postmaster"])
