import pytest
from browsing import held, press, settle, visit
from playwright.sync_api import expect

pytest_plugins = ["browsing"]
SENTENCE = "𝔘 It was an enormous house"


@pytest.fixture
def text(page):
    visit(page, "/sentence", text=SENTENCE)
    return page.get_by_label("Sentence", exact=True)


def substitute(page, word, place=0):
    """A button, with its word, which takes "a"."""
    column = page.get_by_role("group", name=word)
    offered = [text for text in column.locator("button span").all_inner_texts() if text[0] in "bcdfglmprstvw"]
    return column.get_by_text(offered[place], exact=True), offered[place]


def test_a_click_swaps_a_substitute_in_and_back_undoes_it(page, workshop):
    visit(page, "/sentence")
    page.get_by_label("Sentence", exact=True).fill(SENTENCE)
    press(page, "Enter")
    offered = [one.text for one in workshop.substitute("𝔘 It was an [enormous] house", top=7).substitutes]
    expect(page.get_by_role("group", name="enormous").locator("button span")).to_have_text(offered)
    expect(page.locator(".readings")).to_contain_text(workshop.disambiguate(SENTENCE).words[-1].senses[0].definition)
    button, word = substitute(page, "enormous")
    button.click()
    expect(page.locator("textarea")).to_have_value(f"𝔘 It was a {word} house")
    expect(page.get_by_role("group", name=word).and_(page.locator(":focus-within"))).to_be_visible()
    press(page, "Shift+Tab")
    page.get_by_role("button", name="Expand").dblclick()  # the same text again makes no step
    page.go_back()
    expect(page.locator("textarea")).to_have_value(SENTENCE)
    page.get_by_role("button", name="The paper's method").click()
    units = workshop.expand(SENTENCE, method="sre").columns
    expect(page.locator(".column h3")).to_have_text([unit.text for unit in units])


def test_a_swap_keeps_what_was_typed_and_so_does_undo(page, text):
    typed = "Enormous! 𝔘 It was an enormous house, an enormous one"
    text.fill(typed)
    button, word = substitute(page, "enormous")
    with held(page, "rewrite"):
        button.click()
        text.fill(f"{typed}, they said")
    expect(text).to_have_value(f"Enormous! 𝔘 It was a {word} house, an enormous one, they said")
    page.get_by_role("button", name="Undo").click()
    expect(text).to_have_value(f"{typed}, they said")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.reload()
    expect(text).to_have_value(f"{typed}, they said")


def test_a_swap_of_a_word_that_is_gone_changes_nothing(page, text):
    text.fill("Another text")
    substitute(page, "house")[0].click()
    expect(page.locator(".composer")).to_contain_text("“house” is no longer in the text")
    expect(text).to_have_value("Another text")


def test_swaps_add_up_while_answers_are_slow(page, text):
    choices = [substitute(page, "enormous"), substitute(page, "house"), substitute(page, "enormous", 1)]
    with held(page, "expand"), held(page, "rewrite"):
        for button, _ in choices:
            button.click()
    expect(text).to_have_value(f"𝔘 It was a {choices[2][1]} {choices[1][1]}")


def test_a_long_paste_is_kept_whole_or_refused_aloud(page, text):
    def paste(words):
        text.evaluate("(field, words) => (field.select(), document.execCommand('insertText', false, words))", words)

    long = "and then " * 300 + "the horse"
    text.focus()
    paste(long)
    press(page, "Enter")
    expect(page.get_by_role("group", name="horse")).to_be_visible()
    page.reload()
    expect(text).to_have_value(long)
    text.focus()
    paste(long * 8)
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 20,000 characters")
    expect(text).to_have_value(long * 8)


def test_the_text_is_copied(page, text):
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    text.fill("")
    press(page, "ControlOrMeta+v")
    settle(page)
    expect(text).to_have_value(SENTENCE)
