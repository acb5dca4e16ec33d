import glossator

ENGLISH = [
    f"The {who} will {verb} the zorblet flange of the old machine a priori, and then write it down in the book."
    for who in ("driver", "owner", "worker", "teacher", "student", "farmer")
    for verb in ("check", "clean", "move", "turn", "paint", "lift")
]
ITALIAN = [f"Poi {who} deve usare la chiamata sistema per leggere questi dati." for who in ("lui", "lei", "uno", "chi")]
CHINESE = [f"{who}可以使用内核来读取这些数据。" for who in "你我他她"]
MIXED = "\n\n".join(ENGLISH + ITALIAN + CHINESE)


def listed(model, units):
    return " | ".join(phrase.text for phrase in model.phrases(top=None, units=units))


def test_translations_are_left_out_of_an_english_corpus(learn):
    model = learn([MIXED])
    assert model.concordance("chiamata sistema").uses == len(ITALIAN)
    assert glossator.find_phrases(glossator.Texts([MIXED]), top=None) == model.phrases(top=None)
    for text in (listed(model, units=False), listed(model, units=True)):
        assert "zorblet flange" in text and "a priori" in text
        assert "chiamata" not in text and "核" not in text


def test_a_corpus_in_another_language_keeps_its_own(learn):
    model = learn([f"{line} Riga {number}." for number, line in enumerate(ITALIAN * 20)])
    assert not model.info().english
    assert "chiamata sistema" in listed(model, units=True)
