import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from programs import need
from serving import serving

from glossator import Review

MARKUP = '<img src=x onerror="document.title=1">'
FILE = "<b>notes & more.txt"
JARGON = f"""\
A zorblet is a small tool that cuts wire {MARKUP} in the workshop.

The 𝔘𝔘 sign is on each zorblet that we sell.
"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def model(learn, wordnet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    examples = [line for lines in wordnet.examples.tolist()[::4] for line in lines.splitlines()]
    (folder / "english.txt").write_text("".join(f"{line[0].upper()}{line[1:]}.\n\n" for line in examples), "utf-8")
    uses = [
        f"She {verb} the {word} with a zorblet.\n\n" for verb in ("cut", "bent") for word in ("wire", "nail", "pipe")
    ]
    (folder / FILE).write_text("".join(uses) + JARGON, "utf-8")
    return learn(folder)


@pytest.fixture(scope="module")
def server(model, tmp_path_factory):
    with serving(model, tmp_path_factory.mktemp("web") / "my.review") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    path = need(shutil.which("chromium"), "Chromium (Debian: chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, server):
    """Fails a test in which a script fails, the browser blocks anything, or anything is asked of another site."""
    server.review.unlink(missing_ok=True)
    page, faults = browser.new_page(base_url=server.url, reduced_motion="reduce"), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "status of 422" in message.text or faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(server.url + "/") or faults.append(request.url))
    yield page
    page.close()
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


def test_a_term_is_completed_and_explained(page, model):
    visit(page, "/")
    expect(page.get_by_role("combobox", name="Term")).to_be_focused()
    page.keyboard.type("zorb")
    expect(page.get_by_role("option").first).to_contain_text("zorblet")
    press(page, "ArrowDown Enter")
    senses = model.explain("zorblet", top=5).senses
    expect(page.locator(".senses .gloss")).to_have_text([sense.definition for sense in senses])
    assert page.url.endswith("/term?q=zorblet")
    page.locator(".senses summary").nth(1).click()
    expect(page.locator(".senses details[open] code")).to_have_text(senses[1].key)
    expect(page.locator('.tree [aria-current="true"]')).to_contain_text(senses[1].words[0])
    expect(page.get_by_role("group", name="Before").get_by_role("link")).to_have_text(
        model.concordance("zorblet").before
    )
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("What does it mean")


def test_options_reach_the_model_and_the_address(page, model):
    visit(page, "/term", q="horse")
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Hide it from WordNet").check()
    page.get_by_label("Part of speech").select_option("n")
    page.get_by_role("button", name="Look up").click()
    page.reload()
    senses = model.explain("horse", pos="n", hide=True, top=5).senses
    expect(page.locator(".senses .gloss")).to_have_text([sense.definition for sense in senses])


def test_the_network_is_drawn_up_to_the_chosen_iteration(page, model):
    visit(page, "/term", q="horse")
    page.locator(".convergence").scroll_into_view_if_needed()
    page.get_by_label("Iteration", exact=True).fill("7")
    trace = model.convergence("horse").traces[0]
    assert len(page.locator(".plot polyline").last.get_attribute("points").split()) == 8
    assert float(page.locator(".legend .figure").first.inner_text()) == pytest.approx(trace.activities[6], rel=0.01)
    page.get_by_role("button", name="Two tiers").click()
    leader = model.convergence("horse", method="two-tier").traces[0]
    expect(page.locator(".legend li").first).to_have_attribute("title", leader.sense.definition)


def test_what_cannot_be_answered_is_said(page):
    visit(page, "/term", q="zorblit")
    expect(page.locator(".notice")).to_contain_text("did you mean zorblet")
    visit(page, "/term", q="?!")
    expect(page.get_by_role("alert")).to_contain_text("no letters or digits")


def test_a_click_swaps_a_substitute_in_and_back_undoes_it(page, model):
    sentence = "𝔘 It was an enormous house"
    visit(page, "/sentence")
    page.get_by_label("Sentence", exact=True).fill(sentence)
    press(page, "Enter")
    offered = [one.text for one in model.substitute("𝔘 It was an [enormous] house", top=7).substitutes]
    column = page.get_by_role("group", name="enormous")
    expect(column.locator("button span")).to_have_text(offered)
    expect(page.locator(".readings")).to_contain_text(model.disambiguate(sentence).words[-1].senses[0].definition)
    word = next(text for text in offered if text[0] in "bglmtv")
    column.get_by_text(word, exact=True).click()
    expect(page.locator("textarea")).to_have_value(f"𝔘 It was a {word} house")
    page.go_back()
    expect(page.locator("textarea")).to_have_value(sentence)
    page.get_by_role("button", name="The paper's method").click()
    expect(page.locator(".column h3")).to_have_text(
        [unit.text for unit in model.expand(sentence, method="sre").columns]
    )


def test_the_glossary_is_reviewed_from_the_keyboard(page, server, model):
    def decided():
        return {one.term: one for one in Review(server.review).load().values()}

    visit(page, "/glossary", top=6)
    first, second, third = page.locator(".terms li span").all_inner_texts()[:3]
    press(page, "a r 2 d")
    page.keyboard.type("a jar, or a rack")  # these letters are no commands here
    press(page, "Enter")
    expect(page.locator(".terms small").nth(2)).to_have_text("edited")
    press(page, "a")
    expect(page.locator(".progress")).to_contain_text("3 of")
    assert [decided()[term].verdict for term in (first, second, third)] == ["accept", "reject", "accept"]
    assert decided()[third].definition == "a jar, or a rack"
    assert decided()[third].sense == model.explain(third).senses[1].key

    press(page, "u")  # nothing is decided about this term, so it goes back to the last
    expect(page.locator(".progress")).to_contain_text("2 of")
    assert set(decided()) == {first, second}
    page.reload()
    expect(page.locator(".pane h2")).to_have_text(third)
    expect(page.locator(".terms .rejected span")).to_have_text(second)
    with page.expect_download() as download:
        page.get_by_role("link", name=".md").click()
    assert first in download.value.path().read_text("utf-8")


def test_a_decision_that_is_not_saved_is_not_shown_as_made(page, server):
    visit(page, "/glossary", top=6)
    server.review.write_text("<<<<<<< a merge conflict\n")
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("was not saved. line 1")
    expect(page.locator(".terms .accepted")).to_have_count(0)


def test_hostile_text_shows_as_text(page, server):
    Review(server.review).decide("zorblet", "accept", definition=MARKUP, expansion=MARKUP)
    views = [
        ("/term", {"q": "zorblet"}, ".sentences"),
        ("/term", {"q": MARKUP}, "h1"),
        ("/sentence", {"text": MARKUP}, "textarea"),
        ("/glossary", {"term": "zorblet", "top": 6}, ".expansion"),
    ]
    for path, parameters, place in views:
        visit(page, path, **parameters)
        expect(page.locator(place)).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)
        assert page.title().endswith("Glossator")
    visit(page, "/term", q="zorblet")
    expect(page.locator(".sentences cite").first).to_contain_text(FILE)
    assert set(page.locator(".sentences mark").all_inner_texts()) == {"zorblet"}  # also after astral characters


def test_another_language_gets_what_needs_no_english(browser, learn, tmp_path):
    nouns, verbs = ("Hund", "Vogel", "Fisch", "Mann", "Löwe"), ("sieht", "sucht", "hört", "ruft")
    model = learn([f"Der {one} {verb} den {other} nicht." for one in nouns for verb in verbs for other in nouns])
    with serving(model, tmp_path / "my.review") as running, browser.new_page(base_url=running.url) as page:
        visit(page, "/term", q="Löwe")
        expect(page.locator(".sentences mark").first).to_have_text("Löwe")
        visit(page, "/sentence", text="Der Hund sieht den Vogel")
        expect(page.locator(".column").first).to_be_visible()
        visit(page, "/glossary")
        expect(page.get_by_role("alert")).to_contain_text("needs English")


def test_the_reference_lists_every_route(page, server):
    visit(page, "/reference")
    paths = server.ask("GET", "openapi.json")["paths"]
    routes = [method.upper() + path for path, methods in paths.items() for method in methods]
    assert sorted(page.locator(".route > summary code").all_text_contents()) == sorted(routes)
    page.locator(".route > summary").first.click()
    expect(page.locator(".route[open]")).to_contain_text("contexts")


def test_every_view_fits_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    long = "pneumono" * 20
    views = {"/": {}, "/term": {"q": "zorblet", "pos": "n"}, "/sentence": {"text": f"An old {long} sang"}}
    for path, parameters in (views | {"/glossary": {"top": 6}, "/reference": {}}).items():
        visit(page, path, **parameters)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    expect(page.locator("html")).to_have_css("background-color", "rgb(21, 22, 24)")
