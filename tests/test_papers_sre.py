"""The second paper: worked examples, and a naive twin that counts with dictionaries."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import log2

import numpy as np
import pytest

from glossator import InputError
from glossator.papers.knowledge import strengths
from glossator.papers.sre import Expander, SreSettings
from glossator.text.tokens import is_word, tokenize

PLACES = (-2, -1, 1, 2)
FLOOR, T1, UNIT_FLOOR = 2, 0.003, 4


class Twin:
    def __init__(self, texts, lexicon):
        sentences = []
        for token in (token for text in texts for token in tokenize(text)):
            if token.opens_sentence:
                sentences.append([])
            sentences[-1].append(token.text)
        self.words = set(filter(is_word, lexicon))
        self.uses, self.inside, self.pairs = Counter(), Counter(), Counter()
        self.count(sentences, {(word,) for word in self.words})
        self.phrases = self.find_phrases(sentences)
        self.count(sentences, self.phrases)
        self.to_words, self.to_units = defaultdict(dict), defaultdict(dict)
        for (unit, place, word), count in self.pairs.items():
            p_unit = count / (self.inside if place == 1 else self.uses)[word,]
            p_word = count / (self.inside if place == -1 else self.uses)[unit]
            if count >= FLOOR and p_unit > T1:
                self.to_words[unit][place, word] = log2(p_unit / T1)
            if count >= FLOOR and p_word > T1:
                self.to_units[place, word][unit] = log2(p_word / T1)

    def count(self, sentences, units):
        for sentence in sentences:
            for start in range(len(sentence)):
                for end in range(start + 1, min(start + 5, len(sentence)) + 1):
                    if (unit := tuple(sentence[start:end])) in units:
                        self.uses[unit] += 1
                        self.inside[unit] += start > 0 and is_word(sentence[start - 1])
                        self.pairs.update((unit, *link) for link in self.context(sentence, start, end))

    def context(self, sentence, start, end):
        around = zip(PLACES, (start - 2, start - 1, end, end + 1), strict=True)
        return [(place, sentence[at]) for place, at in around if 0 <= at < len(sentence) and sentence[at] in self.words]

    def find_phrases(self, sentences):
        found = Counter()
        for sentence in sentences:
            counts = [(self.pairs[(a,), 1, b], self.inside[b,]) for a, b in pairwise(sentence)]
            linked = [pair >= 3 and pair / second > 0.02 for pair, second in counts] + [False]
            for start in range(len(sentence)):
                end = min(linked.index(False, start) + 1, start + 5)
                found[tuple(sentence[start:end])] += 1
        return {unit for unit, count in found.items() if len(unit) > 1 and count >= UNIT_FLOOR}

    def potential(self, unit):
        excitation = Counter()
        for word, strength in self.to_words[unit].items():
            excitation.update({other: strength * weight for other, weight in self.to_units[word].items()})
        del excitation[unit]
        return excitation


def unit_of(text):
    """`'s` is one token only straight after a word."""
    return tuple(token.text for token in tokenize(("word" if text[:1] == "'" else "word ") + text)[1:])


@pytest.fixture(scope="module")
def texts(wordnet):
    """Real sentences, two to a paragraph."""
    lines = [line.capitalize() + "." for lines in wordnet.examples.tolist() for line in lines.splitlines()][::8]
    return [f"{first} {second}" for first, second in zip(lines[::2], lines[1::2], strict=False)]


@pytest.fixture(scope="module")
def expander(learn, texts):
    model = learn(texts, keep_repeats=True, lexicon_size=1500, unit_floor=UNIT_FLOOR, dimensions=8)
    return Expander(model.corpus, SreSettings(least_pair=FLOOR, threshold=T1, synonyms=20))


@pytest.fixture(scope="module")
def twin(expander, texts):
    return Twin(texts, expander.corpus.forms.tolist(1500)[2:])


@pytest.fixture(scope="module")
def suits(learn):
    legal = [f"{who} filed {what} against Smith." for who in ("Apple", "Sun") for what in ("suit", "lawsuit", "claims")]
    worn = [f"{who} wore {what} to church." for who in ("He", "She") for what in ("suit", "jacket")]
    return Expander(learn((legal + worn) * 3, keep_repeats=True, unit_floor=100).corpus)


def test_strength_is_the_log_of_antecedent_support_over_the_threshold():
    assert strengths(np.array([8, 2, 1, 1]), np.array([10_000, 10_000, 10_000, 20_000]), 1e-4).tolist() == [3, 1, 0, 0]


def test_strength_of_a_potential_synonym_worked_by_hand(suits):
    # `suit` excites He and She (3 of their 6 uses), and wore, to and church (6 of 12).
    # He and She stand before 3 of the 6 uses of `jacket`, and the other three around all 6.
    half, whole = log2(0.5 / 1e-4), log2(1 / 1e-4)
    assert dict(suits.potential("suit"))["jacket"] == pytest.approx(2 * half * half + 3 * half * whole)


def test_context_parts_the_meanings(suits):
    assert {text for text, _ in suits.potential("suit")} == {"lawsuit", "claims", "jacket"}
    assert {text for text, _ in suits.expand("Apple filed suit against IBM", 12, 16)} == {"lawsuit", "claims"}
    assert {text for text, _ in suits.expand("He wore suit to weddings", 8, 12)} == {"jacket"}


def test_context_stops_at_the_end_of_the_sentence(suits):
    assert suits.expand("Buy suit. Smith", 4, 8) == suits.potential("suit")
    assert len(suits.expand("Buy suit, Smith", 4, 8)) == 2


@pytest.mark.parametrize(("text", "start", "end"), [("Suit", 0, 4), ("zebra", 0, 5), ("suit .", 5, 6), ("", 0, 0)])
def test_what_the_lexicon_lacks_has_no_expansion(suits, text, start, end):
    assert suits.expand(text, start, end) == []


def test_phrases_agree_with_the_twin(expander, twin):
    phrases = {tuple(expander.corpus.forms[form] for form in phrase) for phrase in expander.lexicon.phrases}
    assert phrases == twin.phrases
    assert max(map(len, phrases)) > 2


def test_sizes_agree_with_the_twin(expander, twin):
    sizes = Counter(f"Y to X{place:+}" for links in twin.to_words.values() for place, _ in links)
    sizes.update(f"X{place:+} to Y" for (place, _), units in twin.to_units.items() for _ in units)
    assert expander.sizes() == sizes
    postwords = [place for unit, links in twin.to_words.items() for place, _ in links if len(unit) == place == 1]
    assert expander.knowledge.postwords == len(postwords)


def test_expansions_agree_with_the_twin(expander, twin, texts):
    pruned = 0
    for sentence in (text.split(". ")[0] for text in texts[::100] if "'" not in text):
        for start, end in expander.segment(sentence):
            unit, potential = unit_of(sentence[start:end]), expander.potential(sentence[start:end])
            expected = twin.potential(unit)
            assert [strength for _, strength in potential] == pytest.approx(sorted(expected.values())[::-1][:20], 1e-4)
            assert dict(potential) == pytest.approx({text: expected[unit_of(text)] for text, _ in potential}, 1e-4)

            first = len(unit_of(sentence[:start]))
            context = twin.context(unit_of(sentence), first, first + len(unit))
            links = Counter(other for word in context for other in twin.to_units[word])
            confirmed = [pair for pair in potential if links[unit_of(pair[0])] >= links[unit]]
            assert expander.expand(sentence, start, end) == confirmed
            pruned += len(potential) - len(confirmed)
    assert pruned > 100


def test_segments_are_the_longest_units_and_stop_at_punctuation(expander):
    text = "Zork of the zork, of, the zork of\u2029the"
    expected = ["Zork", "of the", "zork", "of", "the", "zork", "of", "the"]
    assert [text[start:end] for start, end in expander.segment(text)] == expected


def test_other_languages(learn):
    texts = [f"Вчера {who} читал {what} дома." for who in ("он", "брат") for what in ("книгу", "газету")] * 50
    corpus = learn(texts, keep_repeats=True, unit_floor=1000).corpus
    assert not corpus.facts["english"]
    assert [text for text, _ in Expander(corpus).expand("Он читал книгу дома", 9, 14)] == ["газету"]


@pytest.mark.parametrize("settings", [{"threshold": 0}, {"synonyms": 0}, {"least_pair": 1.5}])
def test_bad_settings_are_named(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        SreSettings(**settings)
