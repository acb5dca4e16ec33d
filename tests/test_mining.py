import pytest

from glossator.corpus.lookup import find
from glossator.mining import definitions

DEFINED = {
    "zorp": ("A zorp is a small, fast cache that holds recent pages.", "small fast cache"),
    "blick": (
        "Blicks are short messages sent between two machines. Some blicks follow a blick, like blicks.",
        "short messages",
    ),
    "frob": ("In this design, a frob is a kind of lock held by one thread.", "lock"),
    "snarf": ("Each page is kept in a buffer called a snarf, until it is written.", "buffer"),
    "quux": ("The cells were treated with quux, a potent enzyme that digests starch.", "potent enzyme"),
    "glark": ('The term "glark" refers to a table listing the free blocks.', "table"),
    "wug": ("A queue that never blocks its writer is known as a wug.", "queue"),
    "plugh": ("plugh: A file that records every change to the tables.", "file"),
    "RZL": ("The remote zone list (RZL) is a file that names all the zones.", "file"),
}
UNDEFINED = {
    "dax": "If the dax is a directory, then the call fails at once.",
    "fep": "The size of the fep is a multiple of the page size.",
    "toma": "Whenever a page is added to the toma, a timer is started by the kernel.",
    "blap": "The blap is not a file, and cannot be opened by name.",
    "kiki": "kiki -a prints every one of the mounted devices.",
}


@pytest.fixture(scope="module")
def corpus(learn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mined")
    sentences = [text for text, _ in DEFINED.values()] + list(UNDEFINED.values())
    (folder / "a.txt").write_text("\n\n".join(sentences))
    (folder / "b.html").write_text(
        "<dl><dt>yomp</dt><dd>A long march with a heavy load. It tires.</dd></dl><h2>The end</h2><h2>zib</h2>"
    )
    return learn(folder).corpus


@pytest.mark.parametrize("text", DEFINED)
def test_a_definition_gives_its_genus(corpus, text):
    term = find(corpus, text)
    best = definitions.definitions(corpus, term)[0]
    shown = definitions.example(corpus, term, best)
    assert " ".join(best.genus) == DEFINED[text][1]
    assert 0.4 < best.score <= 1
    assert DEFINED[text][0].startswith(shown.text)
    assert shown.text[shown.start : shown.end].lower().startswith(text.lower())


@pytest.mark.parametrize("text", [*UNDEFINED, "zib", "absent"])
def test_other_sentences_define_nothing(corpus, text):
    assert definitions.definitions(corpus, find(corpus, text)) == []


def test_a_definition_list_is_read_with_its_term(corpus):
    term = find(corpus, "yomp")
    [found] = definitions.definitions(corpus, term)
    assert found.genus == ("long", "march")
    assert definitions.example(corpus, term, found).text == "yomp: A long march with a heavy load."
