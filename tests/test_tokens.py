"""The tokeniser."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.base.kernels import Kernel
from glossator.text import tokens
from glossator.text.clean import clean
from glossator.text.tokens import LONGEST_SENTENCE, LONGEST_TOKEN, shape_of, split, tokenize

PIECES = [*"aZs1 \n.,:/'\"-_+#@&!)’é\u0301\xad\xa0語😀", "://", "Dr", "etc", "word"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and C++17 on x86-64.", "C++ , C# and C++17 on x86-64 ."),
        ("The U.S. doesn't use v1.2, e.g. here.", "The U.S. doesn't use v1.2 , e.g. here ."),
        ("The dog's bowl; the dogs' bowls", "The dog 's bowl ; the dogs ' bowls"),
        ("1,000.5 at 10:30, I/O and/or AT&T", "1,000.5 at 10:30 , I/O and / or AT&T"),
        ("(see /usr/bin/env, https://example.org/a?b=1).", "( see /usr/bin/env , https://example.org/a?b=1 ) ."),
        ("spin_lock() -- wait... me@example.org", "spin_lock ( ) -- wait ... me@example.org"),
        ("It ended.Then came file.txt", "It ended . Then came file.txt"),
        ("“Don’t” ﬁx cafe\u0301 glos\xadsary—now", '" Don\'t " fix café glossary — now'),
        ("Привет, мир! 日本 हिन्दी", "Привет , мир ! 日 本 हिन्दी"),
    ],
)
def test_tokens(text, expected):
    assert [token.text for token in tokenize(text)] == expected.split()


@pytest.mark.parametrize(
    ("text", "openers"),
    [
        ("One. Two? Three! four", ["One", "Two", "Three"]),
        ("Dr. Who met J. Smith in the U.S. Army.", ["Dr."]),
        ('He said "Stop." Then (he left.) So', ["He", "Then", "So"]),
        ("Use v1.2 now. 3 are left", ["Use", "3"]),
        ("See No. 4, Art. 12 and Sec. IV of Roe v. Wade. He said no. Then art. It ends", ["See", "He", "Then", "It"]),
        (
            "Take vitamin D. Bones need it. So did J. A. Smith. It is in C. The end",
            ["Take", "Bones", "So", "It", "The"],
        ),
        ("Kept at 4°C. Cells grew—J. Smith said", ["Kept", "Cells"]),
        ("Nuts etc. Milk is from the U.S. It is good, e.g. The Best", ["Nuts", "Milk", "It"]),
        ("It is read. mRNA is made. \x03ls\x03 lists \x03a. B\x03 too", ["It", "mRNA", "ls"]),
        ("Это всё. Конец", ["Это", "Конец"]),
    ],
)
def test_sentences(text, openers):
    assert [token.text for token in tokenize(text) if token.opens_sentence] == openers


def test_long_tokens_and_sentences_are_cut():
    assert [len(token.text) for token in tokenize("a" * (2 * LONGEST_TOKEN + 1))] == [LONGEST_TOKEN, LONGEST_TOKEN, 1]
    opens = [token.opens_sentence for token in tokenize("a " * (2 * LONGEST_SENTENCE + 1))]
    assert np.flatnonzero(opens).tolist() == [0, LONGEST_SENTENCE, 2 * LONGEST_SENTENCE]


@seeded
@given(TEXTS)
def test_offsets_give_back_the_text(text):
    gaps, end = "", 0
    for token in tokenize(text):
        assert end <= token.start < token.end <= len(text)
        assert token.text == clean(text[token.start : token.end])
        assert token.text.strip()
        gaps, end = gaps + text[end : token.start], token.end
    assert all(unicodedata.category(c)[0] in "ZCM" or not clean(c).strip() for c in gaps + text[end:])


@seeded
@given(TEXTS.map(clean))
def test_documents_and_queries_get_the_same_tokens(text):
    data = text.encode()
    starts, ends, _ = split(shape_of(np.frombuffer(data, np.uint8)))
    assert [data[start:end].decode() for start, end in zip(starts, ends, strict=True)] == [
        token.text for token in tokenize(text)
    ]


@seeded
@given(TEXTS)
def test_interpreted_and_compiled_kernels_agree(text):
    shape = np.frombuffer(text.translate(tokens._SHAPES).encode("latin-1"), np.uint8)
    compiled = split(shape)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kernel, "interpreted", 0.0)
        interpreted = split.sized(0, shape)
        assert Kernel.interpreted > 0
    np.testing.assert_equal(interpreted, compiled)


def test_other_apostrophes_are_apostrophes():
    assert [token.text for token in tokenize("dogʼs dog‛s")] == ["dog", "'s", "dog", "'s"]
