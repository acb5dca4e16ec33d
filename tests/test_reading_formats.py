"""Each format gives its prose and nothing else, on the lines it came from."""

import json
import re
import sys
import textwrap

import docx
import pyarrow
import pyarrow.parquet
import pytest

from glossator.base.errors import InputError
from glossator.reading import find_sources, read

SHOWN = str.maketrans({"\x01": "#", "\x02": "§", "\x03": "`", "\x04": "*"})


@pytest.fixture
def prose(tmp_path):
    """Write a file, and read it as (line number, paragraph) with the marks made visible."""

    def run(name, content=None, text_field=None):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        (source,), _ = find_sources(path, tmp_path / "scratch", tmp_path / "model")
        found, line = [], 1
        for paragraph in b"".join(read(source, text_field)).decode().split("\x1e"):
            if text := paragraph.lstrip(" \n"):
                start = line + paragraph.count("\n") - text.count("\n")
                found.append((start, " ".join(text.translate(SHOWN).split())))
            line += paragraph.count("\n")
        return found

    return run


def test_wrapped_text_is_joined(prose):
    text = """\
        Locks
        =====

        A mutex is a lock that only one task holds at a time, and the glos-
        sary of this well-
        known manual for x86-64 says that it sleeps while it waits for the
        owner to let go.

        +------+------+
        | lock | wait |
        +------+------+

        - take the lock before the list is changed, and do not sleep in the
          meantime
        - drop it
        """
    assert prose("a.txt", text) == [
        (1, "#Locks"),
        (4, "A mutex is a lock that only one task holds at a time, and the glossary of this well-known manual for "
         "x86-64 says that it sleeps while it waits for the owner to let go."),
        (13, "- take the lock before the list is changed, and do not sleep in the meantime"),
        (15, "- drop it"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "lines",
    [
        ["The first sentence stands on its own line.", "The second sentence does the same thing."],
        ["ann: did the build finish on the old box", "bob: not yet. it is linking the kernel", "ann: ok"],
        ["apples", "pears", "plums"],
        ["a long paragraph with no end " * 20 + "here", "another one. " * 30 + "there"],
    ],
)
def test_lines_that_stand_alone(prose, lines):
    assert prose("a.txt", "\n".join(lines)) == list(enumerate(lines, 1))


def test_markdown(prose):
    text = """\
        ---
        title: Locks
        ---
        # Locks

        - [Locks](#locks)

        **Mutex**: a [lock](https://example.org/x) that
        calls `sleep()`.![a picture](a.png) <!-- hidden -->

        ```c
        hidden();
        ```

        <p>Raw &amp; <b>bold</b></p>

        | Name | Use |
        |---|---|

        Spinlock
        : It spins.

        !!! note
            Never sleep.
        """
    assert prose("a.md", text) == [
        (4, "#Locks"),
        (8, "*Mutex*: a lock that calls `sleep()`."),
        (15, "Raw & *bold*"),
        (17, "Name"),
        (17, "Use"),
        (20, "§Spinlock"),
        (21, "It spins."),
        (24, "Never sleep."),
    ]


def test_restructuredtext(prose):
    text = """\
        .. SPDX-License-Identifier: hidden
        :Author: Hidden

        =====
        Locks
        =====

        .. toctree::

           hidden

        A **mutex** is a `lock <https://example.org>`_ [1]_ that
        calls :c:func:`sleep` or ``spin_on()``, see :ref:`this <hidden>`::

            hidden();

        * An item
          that goes on.

          .. code-block:: c

             hidden();

        Spinlock
            It spins.

        .. note:: Never
           sleep.

        .. glossary::
           :sorted:

           RCU
           Read-copy update
              A scheme.

        ====  =========
        Name  Long
              use
        ====  =========

        +-----+------+
        | One | Grid |
        |     | cell |
        +-----+------+
        """
    assert prose("a.rst.txt", text) == [
        (5, "#Locks"),
        (12, "A *mutex* is a lock that calls `sleep` or `spin_on()`, see this:"),
        (17, "An item that goes on."),
        (24, "§Spinlock"),
        (25, "It spins."),
        (27, "Never sleep."),
        (33, "§RCU"),
        (34, "§Read-copy update"),
        (35, "A scheme."),
        (38, "Name"),
        (38, "Long use"),
        (43, "One"),
        (43, "Grid cell"),
    ]


def test_html(prose):
    text = """\
        <html><head><title>Locks | Hidden</title><style>p {}</style></head>
        <body><nav>Hidden</nav><div class="toc">Hidden</div><ul><li><a href="b">Hidden</a></li></ul>
        <h1>Locks<a class="headerlink">¶</a></h1>
        <p>A <dfn>mu<b>tex</b></dfn>&nbsp;isn&rsquo;t a <a href="x">lock</a><!-- hidden --><br>that
           calls <code>sleep</code>.
        <pre>hidden();
        hidden();</pre>
        <dl><dt><p>Spinlock</p></dt>
        <dd>It spins.</dd></dl><script>hidden()</script><footer>Hidden</footer>
        """
    assert prose("a.HTML", text) == [
        (3, "#Locks"),
        (4, "A *mutex* isn't a lock that calls `sleep`."),
        (8, "§Spinlock"),
        (9, "It spins."),
    ]
    assert prose("b.html", "<div>Hidden</div><main><p>Text</p></main>Hidden") == [(1, "Text")]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.rst", "a.html", "a.jsonl", "a.csv"])
def test_empty_file(prose, name):
    assert prose(name, "") == []


def test_json_lines(prose):
    rows = [{"id": "a", "text": "One\nTwo"}, {"text": None}, {"id": "c", "text": "It’s\x1e three"}]
    content = "\n".join(map(json.dumps, rows))
    assert prose("a.jsonl", content) == [(1, "One"), (1, "Two"), (3, "It's three")]
    assert prose("a.jsonl", content, "id") == [(1, "a"), (3, "c")]


@pytest.mark.parametrize("separator", ",;\t|")
def test_csv(prose, separator):
    content = 'My export\n\nid@Text\n1@"One, two;\nthree"\n@\n2@Four\n'.replace("@", separator)
    assert prose("a.csv", content) == [(4, "One, two;"), (4, "three"), (6, "Four")]


def test_parquet(prose, tmp_path):
    pyarrow.parquet.write_table(
        pyarrow.table({"n": [1, 2, 3], "note": ["One note", None, "Two"]}), tmp_path / "a.parquet"
    )
    assert prose("a.parquet") == [(1, "One note"), (3, "Two")]


def test_docx(prose, tmp_path):
    document = docx.Document()
    document.sections[0].header.add_paragraph("Hidden")
    document.add_heading("Locks")
    paragraph = document.add_paragraph("A ")
    paragraph.add_run("mu").bold = True
    paragraph.add_run("tex").bold = True
    paragraph.add_run(" sleeps.")
    document.add_table(1, 1).cell(0, 0).text = "A cell"
    document.save(tmp_path / "a.docx")
    assert prose("a.docx") == [(1, "#Locks"), (2, "A *mutex* sleeps."), (3, "A cell")]


def make_pdf(pages):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    kids = []
    for lines in pages:
        stream = "BT /F 10 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects.append(f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects)} 0 R>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/MediaBox[0 0 600 800]/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def test_pdf(prose):
    pages = [
        ["The Manual", "A mutex is a lock that is listed in the glos-", "sary and that only one task can hold at", "1"],
        ["The Manual", "a time.", "2"],
        ["The Manual", "A spinlock spins.", "3"],
    ]
    assert prose("a.pdf", make_pdf(pages)) == [
        (1, "A mutex is a lock that is listed in the glossary and that only one task can hold at a time."),
        (3, "A spinlock spins."),
    ]


def test_missing_extra_names_its_command(prose, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r"pip install .*\[pdf\]"):
        prose("a.pdf", make_pdf([["Text"]]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2 is not JSON"),
        ("a.jsonl", '{"a": "x", "b": "y"}', "(found: 'a', 'b'); use --text-field"),
        ("a.jsonl", '{"text": "a"}\n{"text": [1]}', "line 2 holds no string"),
        ("a.csv", "a,b\n1,2", "(found: 'a', 'b'); use --text-field"),
        ("a.csv", "id,text\n1,one, two", "line 2 has more cells"),
        ("a.csv", 'id,text\n1,"one\n2,two', "quotes are wrong"),
        ("a.pdf", make_pdf([[]]), "OCR"),
        ("a.pdf", "text", "damaged"),
        ("a.docx", "text", "damaged"),
        ("a.parquet", "text", "damaged"),
        ("a.html", "<div>" * 5000, "nested too deeply"),
        ("a.txt", bytes(range(256)) * 8, "not text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_document_names_the_cause(prose, name, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        prose(name, content)
