import json
from importlib.util import find_spec

import pytest
from manual import manual
from programs import need

from glossator import InputError, Review, reporting
from glossator.cli import main


@pytest.fixture(scope="module")
def model(learn, wordnet):
    return learn(manual(wordnet))


@pytest.fixture(scope="module")
def rules(model):
    return by_pair(model.synonyms())


@pytest.fixture
def review(tmp_path):
    return Review(tmp_path / "decisions")


def by_pair(rules):
    return {frozenset((rule.term, rule.synonym)): rule for rule in rules}


def about(model, review, term):
    rules = model.synonyms(review=review.path)
    return [(rule.term, rule.synonym, rule.mutual) for rule in rules if term in (rule.term, rule.synonym)]


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("WAL", "write-ahead log", "acronym"),
        ("RT-PCR", "reverse transcription polymerase chain reaction", "acronym"),
        ("R&D", "research and development", "acronym"),
        ("I/O", "input/output", "acronym"),
        ("ClusterQueue", "cluster queue", "spelling"),
        ("tilemap", "tile map", "spelling"),
        ("blorb", "flimflange", "alias"),
        ("PITR", "point-in-time recovery", "acronym"),
        ("filesystem", "file system", "spelling"),
        ("colour", "color", "spelling"),
        ("config", "configuration", "abbreviation"),
        ("attorney", "lawyer", "synonym"),
        ("wibbler", "frobnicator", "alias"),
    ],
)
def test_planted_synonyms_are_found(rules, one, other, kind):
    rule = rules[frozenset((one, other))]
    assert (rule.kind, rule.mutual) == (kind, True)


@pytest.mark.parametrize("term", ["zorbfs", "maximum", "million", "door", "gizmo"])
def test_being_used_alike_is_not_enough(model, rules, term):
    twin = model.similar(term).neighbours[0]
    assert twin.similarity > 0.5
    assert frozenset((term, twin.term)) not in rules


def test_an_acronym_that_spells_a_common_word_has_no_rule(rules):
    assert not [pair for pair in rules if pair & {"CAN", "RED"}]


def test_an_ambiguous_acronym_finds_each_meaning_and_is_found_by_none(model, tmp_path):
    model.export(path := tmp_path / "s.txt")
    [line] = [line for line in path.read_text().splitlines() if "TCB" in line]
    assert line.startswith("TCB => TCB, ")
    assert set(line.split(", ")[1:]) == {"transaction control block", "trusted computing base"}


def test_a_rejected_term_is_in_no_rule(model, review):
    review.decide("Write Ahead Log", "reject")
    review.decide("config", "reject", expansion="configuration")
    assert about(model, review, "WAL") == about(model, review, "configuration") == []


def test_a_reviewers_expansion_replaces_the_corpuss(model, review):
    review.decide("TCB", expansion="thread control block")
    assert about(model, review, "TCB") == [("TCB", "thread control block", True)]


def test_an_accepted_acronym_that_spells_a_word_goes_one_way(model, review):
    review.decide("RED", "accept")
    assert about(model, review, "RED") == [("RED", "Random early detection", False)]


def test_a_reviewers_sense_goes_one_way(model, review):
    review.decide("zorbfs", sense="file_system%1:09:00::")
    assert about(model, review, "zorbfs") == [("zorbfs", "file system", False)]


def test_the_command_lists_the_rules(model, rules, capsys):
    assert main(["export", str(model.path), "--json", "-n", "3"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line) for line in lines] == [rule.to_dict() for rule in rules.values()][:3]
    assert main(["export", str(model.path)]) == 0
    assert "write-ahead log" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["s.txt", "s.syn", "s.ths", "s.vec", "s.bin"])
def test_only_an_earlier_export_is_replaced(model, tmp_path, name):
    path = tmp_path / name
    path.write_text("10 300\nmine yours\n")
    with pytest.raises(InputError, match="--force"):
        model.export(path)
    assert path.read_text() == "10 300\nmine yours\n"
    assert model.export(path, force=True) == model.export(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["s.txt", "s.syn", "s.ths"])
def test_rules_added_by_hand_are_not_overwritten(model, tmp_path, name):
    model.export(path := tmp_path / name, top=2)
    path.write_text(path.read_text() + "\n", "utf-8-sig", newline="\r\n")  # saved again, but not changed
    model.export(path)
    path.write_text(edited := path.read_text() + "mine yours\n")
    with pytest.raises(InputError, match="added or changed"):
        model.export(path)
    assert path.read_text() == edited
    model.export(path, force=True)
    assert "mine" not in path.read_text().split()


def test_a_reviewer_adds_synonyms_and_bars_others(model, review):
    review.path.write_text("synonym: gizmo = doodah, gadget\navoid: hatch = door\nsynonym: attorney = none\n")
    assert about(model, review, "gizmo") == [("gizmo", "doodah", True), ("gizmo", "gadget", True)]
    assert about(model, review, "hatch") == [("door", "hatch", True)]
    assert about(model, review, "attorney") == []


def test_even_force_spares_the_review_file_and_the_model(model, review, tmp_path):
    review.decide("WAL", "accept")
    (tmp_path / "link.txt").symlink_to(review.path)
    for path in (review.path, tmp_path / "link.txt", tmp_path / "other.review", model.path / "manifest.json"):
        with pytest.raises(InputError, match="choose another output path"):
            model.export(path, "solr", review=review.path, force=True)
    assert list(review.load()) == ["wal"]


def test_an_interrupted_export_leaves_the_earlier_file(model, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "s.vec"
    model.export(path, top=5)
    earlier = path.read_bytes()
    with reporting(interrupt), pytest.raises(KeyboardInterrupt):
        model.export(path)
    assert path.read_bytes() == earlier
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o s.pdf", "cannot tell a format"),
        ("-o s.txt --format sphinx", "is no format"),
        ("-o missing/s.txt", "no folder"),
        ("-o . --format solr", "not a plain file"),
        ("-o s.txt --review missing", "no review file"),
        ("-o s.txt --base oewn:2024", "leave out --base"),
        ("-o s.vec --broader", "leave out --broader"),
        ("-o s.xml", "give --base"),
        ("-o s.txt -n 0", "from 1 up"),
        ("--format solr", "name it with -o"),
    ],
)
def test_bad_requests_are_refused(model, tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["export", str(model.path), *arguments.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["vectors.vec", "vectors.bin"])
def test_gensim_loads_the_vectors(model, tmp_path, name):
    need(find_spec("gensim"), "the package gensim")
    from gensim.models import KeyedVectors

    result = model.export(tmp_path / name)
    vectors = KeyedVectors.load_word2vec_format(result.path, binary=name.endswith(".bin"))
    assert len(vectors) == result.count
    assert vectors.index_to_key[0] == "the"
    nearest = model.similar("filesystem").neighbours[0]
    assert vectors.most_similar("filesystem")[0] == ("file_system", pytest.approx(nearest.similarity, abs=0.002))
    assert model.export(tmp_path / name, top=7).count == 7


def test_a_tiny_corpus_gives_files_without_rules(learn, tmp_path):
    model = learn(["Hello there."])
    assert [model.export(tmp_path / name).count for name in ("s.txt", "s.syn", "s.ths")] == [0, 0, 0]
    assert model.export(tmp_path / "s.vec").count == len((tmp_path / "s.vec").read_text().splitlines()) - 1


def test_jargon_finds_its_kind_only_when_asked(learn):
    verbs = ("starts", "stops", "crashes", "runs", "hangs", "exits", "waits", "sleeps")
    text = [f"The {word} {verb} on line {n}." for verb in verbs for n, word in enumerate(["zorbd"] + ["program"] * 3)]
    model = learn(["A zorbd is a program that runs in the background.", *text])
    Review.beside(model.path).decide("zorbd", "accept")
    assert model.synonyms() == []
    assert [(rule.term, rule.synonym, rule.mutual) for rule in model.synonyms(broader=True)] == [
        ("zorbd", "program", False)
    ]
