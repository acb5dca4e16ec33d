import pytest
from browsing import FILE, IN_FIREFOX, MARKUP, held, press, settle, visit
from playwright.sync_api import expect
from serving import serving

from glossator import Review

pytest_plugins = ["browsing"]


def test_a_term_is_completed_and_explained(page, workshop):
    visit(page, "/")
    expect(page.get_by_role("combobox", name="Term")).to_be_focused()
    page.keyboard.type("zorb")
    expect(page.get_by_role("option").first).to_contain_text("zorblet")
    press(page, "ArrowDown Enter")
    senses = workshop.explain("zorblet", top=5).senses
    expect(page.locator(".senses .gloss")).to_have_text([sense.definition for sense in senses])
    assert page.url.endswith("/term?q=zorblet")
    page.locator(".senses summary").nth(1).click()
    expect(page.locator(".senses details[open] code")).to_have_text(senses[1].key)
    expect(page.locator('.tree [aria-current="true"]')).to_contain_text(senses[1].words[0])
    expect(page.get_by_role("group", name="Before").get_by_role("link")).to_have_text(
        workshop.concordance("zorblet").before
    )
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("What does it mean")


def test_options_reach_the_model_and_the_address(page, workshop):
    visit(page, "/term", q="horse")
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Hide it from WordNet").check()
    page.get_by_label("Part of speech").select_option("n")
    page.get_by_role("button", name="Look up").click()
    page.reload()
    senses = workshop.explain("horse", pos="n", hide=True, top=5).senses
    expect(page.locator(".senses .gloss")).to_have_text([sense.definition for sense in senses])


def test_the_network_is_drawn_up_to_the_chosen_iteration(page):
    visit(page, "/term", q="horse")
    with page.expect_response("**/api/convergence?*method=one-tier*") as answer:
        page.locator(".convergence").scroll_into_view_if_needed()
    activities = answer.value.json()["traces"][0]["activities"]
    page.get_by_label("Iteration", exact=True).fill("7")
    assert len(page.locator(".plot polyline").last.get_attribute("points").split()) == 8
    assert float(page.locator(".legend .figure").first.inner_text()) == pytest.approx(activities[6], rel=0.01)
    with page.expect_response("**/api/convergence?*method=two-tier*") as answer:
        page.get_by_role("button", name="Two tiers").click()
    leader = answer.value.json()["traces"][0]["sense"]
    expect(page.locator(".legend li").first).to_have_attribute("title", leader["definition"])
    expect(page.locator(".convergence")).to_contain_text("Two tiers: the first")
    expect(page.locator(".convergence")).to_contain_text("in the last 200 iterations")


def test_what_cannot_be_answered_is_said(page):
    visit(page, "/term", q="zorblit")
    assert "--" not in page.locator("main").inner_text()
    page.locator(".notice").get_by_role("link", name="zorblet").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("zorblet")
    visit(page, "/term", q="?!")
    expect(page.get_by_role("alert")).to_contain_text("no letters or digits")


def test_the_start_page_offers_the_glossarys_terms(page, workshop):
    visit(page, "/")
    expect(page.locator(".chip")).to_have_text([entry.term for entry in workshop.glossary(top=20).entries])


def test_a_sense_in_the_tree_opens_it(page, workshop):
    visit(page, "/term", q="zorblet")
    sense = workshop.explain("zorblet").senses[2]
    leaf = page.locator(f'[id="leaf-{sense.key}"]')
    leaf.click()
    expect(page.locator(".senses details[open] code")).to_have_text(sense.key)
    expect(leaf).to_be_focused()


def test_back_and_reload_return_to_the_same_place_even_if_answers_are_slow(page):
    def assert_as_left():
        page.wait_for_function("top => Math.abs(scrollY - top) < 2", arg=top)
        expect(page.locator(".senses details").nth(1)).to_have_attribute("open", "")
        expect(page.locator(".sentences blockquote")).to_have_count(sentences)

    visit(page, "/term", q="horse")
    page.locator(".senses summary").nth(1).click()
    page.locator("#more-sentences").click()
    settle(page)
    sentences = page.locator(".sentences blockquote").count()
    chip = page.get_by_role("group", name="After").get_by_role("link").first
    chip.evaluate("chip => chip.scrollIntoView()")
    top = page.evaluate("scrollY")
    assert top > 300 and sentences > 8
    chip.dispatch_event("click")  # a real one might scroll first
    settle(page)
    assert page.evaluate("scrollY") == 0
    with held(page, "explain"):
        page.go_back()
    assert_as_left()
    page.reload()
    assert_as_left()


def test_a_made_up_word_is_explained_from_its_sentence_which_the_next_term_does_not_inherit(page):
    visit(page, "/term", q="wug", context="He rode a wug across the field.", hide="on")
    expect(page.locator(".senses details").first).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("spelling")
    term = page.get_by_role("combobox", name="Term")
    term.fill("field")
    expect(page.get_by_label("As used in")).to_have_value("He rode a wug across the field.")
    term.fill("horse")
    press(page, "Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("horse")
    assert page.url.endswith("/term?q=horse")


def test_hostile_text_shows_as_text(page, explorer):
    Review(explorer.review).decide("zorblet", "accept", definition=MARKUP, expansion=MARKUP)
    views = [
        ("/term", {"q": "zorblet"}, ".sentences"),
        ("/term", {"q": MARKUP}, "h1"),
        ("/sentence", {"text": MARKUP}, "textarea"),
    ]
    for path, parameters, place in views:
        visit(page, path, **parameters)
        expect(page.locator(place)).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)
        assert page.title().endswith("Glossator")
    visit(page, "/glossary", term="zorblet", top=6)
    expect(page.locator("#definition")).to_have_value(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    visit(page, "/term", q="zorblet")
    expect(page.locator(".definition p")).to_have_text(MARKUP)  # the reviewer's, in place of the corpus's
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
        expect(page.locator(".notice")).to_contain_text("needs English")


def test_the_reference_lists_every_route(page, explorer):
    visit(page, "/reference")
    paths = explorer.ask("GET", "openapi.json")["paths"]
    routes = [method.upper() + path for path, methods in paths.items() for method in methods]
    assert sorted(page.locator(".route > summary code").all_text_contents()) == sorted(routes)
    page.locator(".route > summary").first.click()
    expect(page.locator(".route[open]")).to_contain_text("contexts")


@pytest.mark.skipif(IN_FIREFOX, reason="Playwright cannot darken a stock Firefox")
def test_every_view_fits_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    long = "pneumono" * 20
    views = {"/": {}, "/term": {"q": "zorblet", "pos": "n"}, "/sentence": {"text": f"An old {long} sang"}}
    for path, parameters in (views | {"/glossary": {"top": 6}, "/reference": {}}).items():
        visit(page, path, **parameters)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    expect(page.locator("html")).to_have_css("background-color", "rgb(21, 22, 24)")
