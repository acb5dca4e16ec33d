"""The synonym files in the engines themselves."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from manual import manual
from programs import need

from glossator import Review
from glossator.exporting.formats.classes import STOP_WORDS

DOCS = (Path(__file__).parents[1] / "docs" / "exports.md").read_text()
DOCUMENTS = [
    "flush the WAL",
    "a write-ahead log grows",
    "write ahead log shipping",
    "log what you write, and plan ahead",
    "edit the config",
    "two configurations",
    "mount the filesystem",
    "run a file system check",
    "zorbfs volumes",
    "PITR steps",
    "quality of service matters",
    "QoS classes",
    "ext4 journal",
    "written in C",
    "each ClusterQueue has a quota",
    "draw the tile map",
    "an RT-PCR assay",
]
WAL = set(DOCUMENTS[:3])
EXPANSIONS = {
    "fsck": "file system check",
    "QoS": "quality of service",
    "e4fs": "ext4",
    "CPP": "C++",
    "IT": "information technology",
    "RWX": "read, write => execute \\ all",
    "CLN": "one : two",
    "#x": "comment",
    "QM": "? *",
    "SQ": "²",
    "IL2": "interleukin 2",
    "ÜB": "Übung",
}


@pytest.fixture(scope="module")
def files(learn, wordnet, tmp_path_factory):
    model, folder = learn(manual(wordnet)), tmp_path_factory.mktemp("exports")
    review = Review.beside(model.path)
    review.decide("zorbfs", sense="file_system%1:09:00::")
    for term, expansion in EXPANSIONS.items():
        review.decide(term, expansion=expansion)
    for name in ("synonyms.txt", "docs.ths", "docs.syn"):
        model.export(folder / name)
    return folder


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


LUCENE_QUERIES = {
    "WAL": WAL,
    "write-ahead log": WAL,
    "configuration": {"edit the config"},
    "zorbfs": {"zorbfs volumes", "run a file system check"},
    "file system": {"mount the filesystem", "run a file system check"},
    "CPP": set(),
    "cluster queue": {"each ClusterQueue has a quota"},
    "tilemap": {"draw the tile map"},
    "reverse transcription polymerase chain reaction": {"an RT-PCR assay"},
    "point-in-time recovery": set(),
}


@pytest.fixture(scope="module")
def lucene(files):
    """What each query finds, by file and analyser. One run answers them all, since Java is slow to start."""
    need(shutil.which("javac"), "Java (Debian: default-jdk-headless)")
    jars = [jar for part in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*")]
    need(jars, "Lucene 8 (Debian: liblucene8-java)")
    (files / "all.txt").write_bytes((files / "synonyms.txt").read_bytes().replace(b"#stop ", b""))
    (files / "documents").write_text("\n".join(DOCUMENTS))
    (files / "queries").write_text("\n".join(LUCENE_QUERIES))
    program = ["java", "-cp", os.pathsep.join(map(str, jars)), Path(__file__).parent / "data" / "Search.java"]
    rows = [
        line.split("\t")
        for line in run(*program, "documents", "queries", "synonyms.txt", "all.txt", cwd=files).splitlines()
    ]
    return {tuple(row[:3]): set(row[3].split("|")) - {""} for row in rows}


@pytest.mark.parametrize("analyser", ["StandardAnalyzer", "EnglishAnalyzer"])
@pytest.mark.parametrize("query", LUCENE_QUERIES)
def test_lucene_finds_documents_through_synonyms(lucene, analyser, query):
    stemmed = {"two configurations"} if (analyser, query) == ("EnglishAnalyzer", "configuration") else set()
    assert lucene["synonyms.txt", analyser, query] == LUCENE_QUERIES[query] | stemmed


def test_rules_with_stop_words_suit_only_the_standard_analyser(lucene):
    assert lucene["all.txt", "StandardAnalyzer", "point-in-time recovery"] == {"PITR steps"}
    assert ("all.txt", "EnglishAnalyzer", "refused") in lucene


def test_a_reviewers_words_stay_text(files):
    assert "RWX, read\\, write \\=> execute \\\\ all\n" in (files / "synonyms.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def postgres(files):
    """Runs SQL on a server of our own, which has the dictionaries and the configurations of the docs."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs = Path(need(debian[-1] if debian else shutil.which("initdb"), "PostgreSQL (Debian: postgresql)"))
    programs = programs.resolve().parent
    share, libraries = map(Path, run(programs / "pg_config", "--sharedir", "--pkglibdir").splitlines())
    user = "nobody" if os.geteuid() == 0 else None  # the server refuses to be root
    with tempfile.TemporaryDirectory() as name:  # pytest's folders are closed to other users, and too long for a socket
        # The server looks for dictionaries relative to its own program, so a copy of it reads ours.
        root = Path(name)
        own_programs, own_share, own_libraries = (root / path.relative_to("/") for path in (programs, share, libraries))
        shutil.copytree(share, own_share, ignore_dangling_symlinks=True)
        own_programs.mkdir(parents=True)
        own_libraries.symlink_to(libraries)
        for program in ("initdb", "pg_ctl", "postgres"):
            shutil.copy(programs / program, own_programs)
        for file in ("docs.ths", "docs.syn"):
            shutil.copy(files / file, own_share / "tsearch_data")
        for path in [root, *root.rglob("*")] if user else ():
            if not path.is_symlink():
                shutil.chown(path, user)
        options = {"user": user, "cwd": root, "env": {"PGDATA": str(root / "data"), "LC_ALL": "C"}}
        run(own_programs / "initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", **options)
        run(own_programs / "pg_ctl", "start", "-l", "log", "-o", f"-k {root} -c listen_addresses=", **options)

        def sql(text):
            login = ["-h", root, "-U", "test", "-d", "postgres"]
            return run(programs / "psql", *login, "-qAtX", "-v", "ON_ERROR_STOP=1", input=text, env={}).splitlines()

        try:
            sql("".join(re.findall(r"```sql\n(.*?)```", DOCS, re.DOTALL)))
            yield sql
        finally:
            run(own_programs / "pg_ctl", "stop", "-m", "immediate", **options)


@pytest.mark.parametrize(
    ("configuration", "query", "found"),
    [
        ("docs", "WAL", WAL),
        ("docs", "write-ahead logs", WAL),
        ("docs", "write ahead log", WAL),
        ("docs", "log", set(DOCUMENTS[:4])),
        ("docs", "configuration", {"edit the config", "two configurations"}),
        ("docs", "filesystem", {"mount the filesystem", "run a file system check"}),
        ("docs", "QoS", {"quality of service matters", "QoS classes"}),
        ("docs", "e4fs", {"ext4 journal"}),
        ("docs", "zorbfs", {"zorbfs volumes"}),
        ("docs", "CPP", set()),
        ("docs_words", "config", {"edit the config", "two configurations"}),
        ("docs_words", "configuration", {"edit the config", "two configurations"}),
        ("docs_words", "e4fs", {"ext4 journal"}),
        ("english", "config", {"edit the config"}),
    ],
)
def test_postgres_finds_documents_through_synonyms(postgres, configuration, query, found):
    matches = f"to_tsvector('{configuration}', text) @@ plainto_tsquery('{configuration}', '{query}')"
    assert set(postgres(f"SELECT text FROM unnest(ARRAY{DOCUMENTS}) AS text WHERE {matches}")) == found


def test_a_hyphenated_phrase_with_a_stop_word_is_matched(postgres):
    assert postgres("SELECT to_tsvector('docs', 'point-in-time recovery') @@ plainto_tsquery('docs', 'PITR')") == ["t"]


def test_our_stop_words_are_the_servers(postgres):
    path = "(SELECT setting FROM pg_config WHERE name = 'SHAREDIR') || '/tsearch_data/english.stop'"
    assert set(postgres(f"SELECT pg_read_file({path})")) - {""} == STOP_WORDS
