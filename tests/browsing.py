"""Fixtures and helpers for tests in a browser: Chromium, or with TEST_BROWSER=firefox a stock Firefox."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from programs import need
from serving import serving

IN_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"
MARKUP = '<img src=x onerror="document.title=1">'
FILE = "<b>notes & more.txt"
JARGON = f"""\
A zorblet is a small tool that cuts wire {MARKUP} in the workshop.

The 𝔘𝔘 sign is on each zorblet that we sell.

A zorblet is a pair of hinged blades with a spring between its handles.
"""
DEFINITIONS = {
    "flimber": "A flimber is a wooden frame that holds a board while it dries.",
    "quandle": "A quandle is a heavy hammer that is used to flatten sheets of tin.",
    "snerd": "A snerd is a narrow box in which the spare blades are kept.",
    "trellick": "A trellick is a short ladder that folds flat against the wall.",
    "WAL": "The Write-Ahead Log (WAL) is a book in which each job is recorded before it starts.",
    "vorple": "",
}
_USES = ["Put the {} away.", "She lent him the {} on Monday.", "We keep a {} by the door.", "Is the {} still there?"]
_OFFLINE = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
}
_PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=_PATIENCE)


@pytest.fixture(scope="session")
def workshop(learn, wordnet, tmp_path_factory):
    """A model of plain English with some jargon, of which most is defined."""
    folder = tmp_path_factory.mktemp("documents")
    examples = [line for lines in wordnet.examples.tolist()[::4] for line in lines.splitlines()]
    (folder / "english.txt").write_text("".join(f"{line[0].upper()}{line[1:]}.\n\n" for line in examples), "utf-8")
    uses = [
        f"She {verb} the {word} with a zorblet.\n\n" for verb in ("cut", "bent") for word in ("wire", "nail", "pipe")
    ]
    (folder / FILE).write_text("".join(uses) + JARGON, "utf-8")
    for term, definition in DEFINITIONS.items():
        lines = [f"# {term}", definition, *(f"On day {day}: {use.format(term)}" for day in range(4) for use in _USES)]
        (folder / f"tool-{term}.md").write_text("\n\n".join(lines), "utf-8")
    return learn(folder)


@pytest.fixture(scope="session")
def explorer(workshop, tmp_path_factory):
    with serving(workshop, tmp_path_factory.mktemp("web") / "my.review") as running:
        yield running


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it runs
def browser():
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            path = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox (Debian: firefox-esr)")
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=_OFFLINE)
        else:
            path = need(shutil.which("chromium"), "Chromium (Debian: chromium)")
            yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, explorer):
    explorer.review.unlink(missing_ok=True)
    with tab(browser, explorer) as page:
        yield page


@contextmanager
def tab(browser, server):
    """Fails a test in which a script fails, the browser blocks anything, or anything is asked of another site."""
    context, faults = browser.new_context(base_url=server.url, reduced_motion="reduce"), []
    context.set_default_timeout(_PATIENCE)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Failed to load resource" in message.text or faults.append(message.text))
    context.on("request", lambda request: server.url + "/" in request.url or faults.append(request.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults


def visit(page, path, **parameters):
    page.goto(f"{path}?{urlencode(parameters)}")
    settle(page)


def settle(page):
    expect(page.locator("main > div")).to_be_attached()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


@contextmanager
def held(page, route):
    """Requests to this route of the API wait until the block ends, and there is at least one."""
    waiting, is_held = [], True
    page.route(lambda url: f"/api/{route}" in url, lambda one: waiting.append(one) if is_held else one.fallback())
    yield
    while not waiting:
        page.wait_for_timeout(20)
    is_held = False
    for one in waiting:
        one.fallback()
