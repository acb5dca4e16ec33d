import pytest

from glossator.english.spelling import key_of, respellings, sound_alike

SAME = (
    "File System|file-system|filesystem, I/O|IO, U.S.|US|U.S, Ph.D.|PhD, Bayes' rule|Bayes rule, "
    "Crohn’s disease|Crohn disease, optimiser|optimizer, analysed|analyzed, EnterpriseDB|enterprise db, "
    "file size|filesize, colour space|colorspace, centre|center, centred|centered, centreline|center line, "
    "kilometres|kilometers, haemoglobin|hemoglobin, anaemia|anemia, oesophagus|esophagus, foetus|fetus, "
    "labelled|labeled, catalogue|catalog, catalogued|cataloged, licence|license, manoeuvre|maneuver, "
    "fulfil|fulfill, enrolment|enrollment, greyscale|gray-scale, commit record|CommitRecord, palaeozoic|paleozoic"
)
DISTINCT = (
    "four|for, poet|pet, filled|filed, C|C++|C#, .NET|net, 1.5|15, we'll|well, tour|tor, timbre|timber, acre|acer, "
    "shoe|she, aerie|erie, prise|prize, work_mem|work mem, os.path|OS path, programmed|programd, mourning|morning"
)


@pytest.mark.parametrize("spellings", SAME.split(", "))
def test_spellings_of_one_term_share_a_key(spellings):
    assert len(set(map(key_of, spellings.split("|")))) == 1


@pytest.mark.parametrize("words", DISTINCT.split(", "))
def test_distinct_words_keep_apart(words):
    assert len(set(map(key_of, words.split("|")))) == words.count("|") + 1


def test_guesses_reach_further():
    assert {"advisor", "adv iser"} <= set(respellings("adviser"))
    assert sound_alike("disc", "disk")
    assert not sound_alike("disc", "plate")
