from glossator.corpus.keyness import Keyness
from glossator.english.frequencies import RAREST, rate_of


def test_general_rates():
    assert rate_of("the") > rate_of("boat") > rate_of("slipway") > rate_of("zorbfs") == RAREST


def test_keyness_sets_a_field_s_words_apart_from_everyday_ones(learn):
    corpus = learn([f"People say that the boats of yard {n} are on the slipways." for n in range(300)]).corpus
    keyness, word = Keyness(corpus), corpus.wordnet.words.find
    slipway, boat, people, water = (keyness.words[word(text)] for text in ("slipway", "boat", "people", "water"))
    assert slipway > boat > people > 0 > water
    assert keyness.terms[corpus.keys.find("boat")] == boat
