"""Floors for the default synonym rules, on part of PostgreSQL's manual. The pairs are model-labelled."""

from pathlib import Path

import pytest
from programs import need

import glossator
from glossator.english.spelling import key_of
from glossator.synonyms.evidence import words_in

MANUAL = Path(__file__).parents[1] / "example" / "manual"
CHAPTERS = "auth backup brin continuous datatype ddl geqo gin gist index jit mvcc routine runtime storage wal warm"
RIGHT = (
    "WAL/write-ahead logging, OID/object identifier, XID/transaction ID, GIN/generalized inverted index, "
    "BRIN/block range index, LSN/log sequence number, JIT/just-in-time, FSM/free space map, CA/certificate authority, "
    "UUID/universally unique identifier, PITR/point-in-time recovery, timezone/time zone, datatype/data type, "
    "filesystem/file system, btree/B-tree, username/user name, hostname/host name, runtime/run time, "
    "whitespace/white space, nonzero/non-zero"
)
USED_ALIKE = (
    "insert/update, primary/standby, row/column, table/index, client/server, GIN/GiST, read/write, commit/abort, "
    "minimum/maximum, true/false, psql/PostgreSQL, integer/bigint, encode/decode, year/month, set up/setup"
)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    need((MANUAL / "index.html").exists(), "PostgreSQL's manual, which scripts/test fetches with apt")
    pages = [page for start in CHAPTERS.split() for page in MANUAL.glob(f"{start}*.html")]
    return glossator.build(pages, tmp_path_factory.mktemp("manual") / "model", encoder=False).synonyms()


def pair_of(*terms):
    return frozenset(" ".join(words_in(term)).removesuffix("s") for term in terms)


def among(rules, pairs):
    found = {pair_of(rule.term, rule.synonym) for rule in rules}
    return [pair for pair in pairs.split(", ") if pair_of(*pair.split("/")) in found]


def test_the_rules_that_searchers_need_are_there(rules):
    assert len(among(rules, RIGHT)) >= 14


def test_siblings_and_opposites_are_not(rules):
    assert among(rules, USED_ALIKE) == []


def test_expansions_agree_with_the_manuals_own_list(rules):
    listed = {entry.names[0]: entry.definition for entry in glossator.Existing.read(MANUAL / "acronyms.html").entries}
    ours = [rule for rule in rules if rule.kind == "acronym" and rule.term in listed]
    agreeing = [rule for rule in ours if key_of(rule.synonym).removesuffix("s") in key_of(listed[rule.term])]
    assert len(agreeing) >= max(10, 0.75 * len(ours))


def test_few_rules_rest_on_likeness_alone(rules):
    assert sum(rule.kind in ("alias", "synonym", "abbreviation") for rule in rules) <= 0.15 * len(rules)
