"""The passages that define terms, each beside real prose and a few uses that define nothing."""

from dataclasses import replace

import pytest

import glossator
from glossator.corpus.lookup import find
from glossator.glossary import formats
from glossator.glossary.results import Decision, Entry, Glossary
from glossator.mining.defining.finder import POSSIBLE, DefinitionFinder, gloss_of
from glossator.mining.defining.wording import Split, tidied
from glossator.results import Definition

USES = "We ordered a new {0} in March.\n\nKeep the {0} dry.\n\nNobody had seen the {0} since then.\n"

# Term: the file's extension, its text, and the definition
DEFINED = {
    "zorp": ("txt", "A zorp is a small, fast cache that holds recent pages.", None),
    "blick": ("txt", "Blicks are short messages that are sent between two machines.", None),
    "wug": ("txt", "A queue that never blocks its writer is known as a wug.", None),
    "glark": ("txt", 'The term "glark" refers to a table listing the free blocks.', None),
    "quux": ("txt", "The cells contain quux, a potent enzyme that digests starch.", None),
    "cooper's drift": ("txt", "A cooper's drift is a wedge that drives the hoops down.", None),
    "frob": (
        "txt",
        "Remember that, similarly, a frob is a lock that is held by one thread (see Section 4.2).",
        "A frob is a lock that is held by one thread.",
    ),
    "skimble": (
        "txt",
        "It rained. A belt can slip on its pulley when the load rises. This is called skimble.",
        "A belt can slip on its pulley when the load rises. This is called skimble.",
    ),
    "plugh": ("txt", "plugh: A file that records every change.", "A file that records every change."),
    "interval class": (
        "md",
        "**interval class** – The number of semitones between two pitch classes.",
        "The number of semitones between two pitch classes.",
    ),
    "murlin": (
        "md",
        "# Glossary\n\n## murlin\n\nA round basket for carrying bait.\n\n## fenwort\n\nA marsh herb used as a dye.",
        "A round basket for carrying bait.",
    ),
    "thrusset": ("md", "**Thrusset**\n\nA brace that props a leaning wall.", "A brace that props a leaning wall."),
    "zennet": (
        "md",
        "| Term | Definition |\n|---|---|\n| zennet | A plaited cord for tying sails. |\n| tarn | A small lake. |",
        "A plaited cord for tying sails.",
    ),
    "klomper": (
        "html",
        "<dl><dt>klomper</dt><dt>klompette</dt><dd>A rubber mallet for seating tiles.</dd></dl>",
        "A rubber mallet for seating tiles.",
    ),
    "drovel": (
        "md",
        "---\ntitle: Drovel\ndescription: A service that moves finished jobs to the archive.\n---\n\nStart it first.",
        "A service that moves finished jobs to the archive.",
    ),
    "harbour keeper": (
        "txt",
        "(1) 'harbour keeper' means the person who decides where each vessel moors;\n\n"
        "(2) 'moorage' means the fee for a berth;",
        "'harbour keeper' means the person who decides where each vessel moors.",
    ),
    "tide table": (
        "txt",
        '(4) The term "tide table" means—\n\n(A) a list of the times of high water; or\n\n(B) a chart of the same;\n\n'
        '(5) The term "wharfinger" means the owner of a wharf.',
        'The term "tide table" means— (A) a list of the times of high water; or (B) a chart of the same.',
    ),
}
UNDEFINED = {
    "dax": "If the dax is a directory, then the call fails at once.",
    "fep": "The size of the fep is a multiple of the page size.",
    "toma": "Whenever a page is added to the toma, a timer is started by the kernel.",
    "blap": "The blap is not a file, and cannot be opened by name.",
    "snarf": "Snarf is currently a beta feature.",
    "yerk": "A yerk is a simple, and foundational, concept.",
    "gondle": "# Gondle\n\nSee the next page for how to install it.",
    "rampet": "A slipway is a rampet on which boats are moved into the water.",
    "vorking": "# Vorking\n\nA plimp is a small process that serves one client.",
}


@pytest.fixture(scope="module")
def model(learn, wordnet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("defined")
    texts = {term: text[:2] for term, text in DEFINED.items()} | {
        term: ("md", text) for term, text in UNDEFINED.items()
    }
    for number, (term, (extension, text)) in enumerate(texts.items()):
        (folder / f"{number}.{extension}").write_text(text, encoding="utf-8")
        (folder / f"{number}-uses.txt").write_text(USES.format(term), encoding="utf-8")
    (folder / "command.txt").write_text("kiki -a prints every one of the mounted devices.")
    examples = [line for lines in wordnet.examples.tolist() for line in lines.splitlines() if line.startswith("she ")]
    (folder / "prose.txt").write_text(" ".join(f"S{line[1:]}." for line in sorted(examples)))
    return learn(folder)


def passages(model, term):
    return DefinitionFinder(model.corpus).find([find(model.corpus, term)], 1)[0]


@pytest.mark.parametrize("term", DEFINED)
def test_a_definition_is_found_and_reads_alone(model, term):
    _, text, expected = DEFINED[term]
    [passage] = passages(model, term)
    shown = passage.definition
    assert (shown.text, shown.origin) == (expected or text, "corpus")
    assert shown.text[shown.start : shown.end].lower() in ("", term, term + "s")
    assert passage.chance >= POSSIBLE


@pytest.mark.parametrize("term", UNDEFINED)
def test_a_remark_or_a_mention_is_no_definition(model, term):
    assert not [passage for passage in passages(model, term) if passage.chance >= POSSIBLE]


def test_what_an_option_does_is_no_sure_definition_of_its_command(model):
    assert not any(passage.definition.is_sure for passage in passages(model, "kiki"))


def test_whatever_is_defined_outright_is_listed_with_its_place(model):
    entries = {entry.term.lower(): entry for entry in model.glossary(top=60).entries}
    assert {*DEFINED, "moorage", "wharfinger", "fenwort", "klompette"} <= entries.keys()
    assert (entries["wharfinger"].uses, entries["wharfinger"].definition.line) == (1, 7)


def test_a_term_without_a_definition_shows_a_sentence(model, tmp_path):
    glossator.Review(tmp_path / "review").decide("snarf", "accept")
    [entry] = [entry for entry in model.glossary(review=tmp_path / "review").entries if entry.term.lower() == "snarf"]
    assert entry.definition is None
    assert entry.example.text[entry.example.start : entry.example.end].lower() == "snarf"
    assert entry.passages[0].confidence < POSSIBLE


def test_readers_see_a_doubtful_definition_only_once_its_term_is_accepted():
    doubtful = Definition("A fid is handy.", 2, 5, "a.md", 1, confidence=0.3)
    entry = Entry("fid", "word", definition=doubtful)
    assert formats.left_off(Glossary((entry,)), "markdown") == ["fid"]
    assert "handy" not in formats.render(Glossary((entry,)), "tbx")
    assert "too low to publish" in formats.render(Glossary((entry,)), "markdown", draft=True)
    assert "handy" in formats.render(Glossary((entry,)), "json")
    accepted = replace(entry, decision=Decision("fid", "accept"))
    assert "handy" in formats.render(Glossary((accepted,)), "markdown")


def test_the_second_copy_of_a_heading_can_hold_the_definition(learn, tmp_path):
    (tmp_path / "a.md").write_text("# Span\n\nSee the next page.\n\nEach span ends when its work does.")
    (tmp_path / "b.md").write_text("# Glossary\n\n## Span\n\nA single operation within a trace.")
    assert passages(learn(tmp_path), "span")[0].definition.text == "A single operation within a trace."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In contrast, a [fid] is a spike (Ashley, 1944).", "A fid is a spike."),
        ("A [fid], on the other hand, is a spike.", "A fid is a spike."),
        ("In sailmaking, a [fid] is a spike.", "In sailmaking, a fid is a spike."),
        ("An awl is a needle, whereas a [fid] is a spike.", "A fid is a spike."),
        ("A [fid] is a spike of wood, while an awl is of steel.", "A fid is a spike of wood."),
        ("We saw earlier that a [fid] is a spike, as shown in Figure 3.", "A fid is a spike."),
        ("(A [fid] is a spike.)", "A fid is a spike."),
        ("However, [mRNA] is a copy that fork() makes.", "mRNA is a copy that fork() makes."),
        ("A [leap year] is one (such as 2024) with 366 days.", "A leap year is one (such as 2024) with 366 days."),
    ],
)
def test_what_ties_a_sentence_to_its_page_is_dropped(text, expected):
    assert "".join(tidied(Split(*text.replace("]", "[").split("[")))) == expected


@pytest.mark.parametrize(
    ("text", "gloss"),
    [
        ("A [bahut] is a small parapet.", "a small parapet"),
        ("[Bahut]: a small parapet or attic wall", "a small parapet or attic wall"),
        ("A small parapet is called a [bahut].", "a small parapet"),
        ("It has a [bahut], a small parapet.", "a small parapet"),
        ("The [bahut] fell down in March.", None),
    ],
)
def test_the_defining_words_of_a_sentence(text, gloss):
    plain = text.replace("[", "").replace("]", "")
    assert gloss_of(plain, text.index("["), text.index("]") - 1) == gloss
