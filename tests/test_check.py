"""`glossator check`, on a small manual with one fault of each kind, and some that only look like faults."""

import json
import random
import shutil

import pytest

from glossator.cli import main

GUIDE = """\
# Guide

A zorplet is a small process that serves one client.

The file system holds the data, and each file system has a root. Mount the file system first.
Two file systems cannot share a disk.
The filesystem may be full, and `filesystem` is an option.

Each QRT has a number. The QRT is freed when the QRT ends. The CPU, a CPU and any CPU are fast.
The remote zone list (RZL) names the zones. The RZL is small, and an RZL is read once.

Add the host to the whitelist. Whitelisted hosts may connect.

Give a command-line option on the command line. The command line is short, as a command line should be.
A command-line tool reads the command line. A write ahead log grows.
"""
GLOSSARY = """\
# Glossary

## Write-ahead log

A journal of blips.

## Blip

A change.

## Flux capacitor

A part that we dropped.
"""
REVIEW = "accept: zorplet\navoid: whitelist = allowlist\ndefinition: gribble = A thing that is gone.\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory, wordnet):
    (docs := tmp_path_factory.mktemp("project") / "docs").mkdir()
    everyday = [line for lines in wordnet.examples.tolist() for line in lines.splitlines() if line.islower()]
    (docs / "more.md").write_text(".\n\n".join(map(str.capitalize, random.Random(0).sample(sorted(everyday), 60))))
    (docs / "guide.md").write_text(GUIDE)
    (docs / "glossary.md").write_text(GLOSSARY)
    (docs.parent / "docs.review").write_text(REVIEW)
    return docs.parent


@pytest.fixture
def check(original, tmp_path, monkeypatch, capsys):
    """Runs in a copy of the project, and gives the exit code and the findings."""
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "project"))

    def run(*options):
        code = main(["check", "docs", "--no-encoder", "--json", *options])
        findings = map(json.loads, capsys.readouterr().out.splitlines())
        return code, {(one["kind"], one["term"], one["file"], one["line"], one["preferred"]) for one in findings}

    return run


def append(path, text):
    with open(path, "a") as file:
        file.write(text)


def test_each_kind_of_fault_is_found_with_its_line(check):
    code, findings = check()
    assert code == 1
    assert ("undefined", "zorplet", "docs/guide.md", 3, None) in findings
    assert {finding for finding in findings if finding[0] != "undefined"} == {
        ("spelling", "filesystem", "docs/guide.md", 7, "file system"),
        ("unexpanded", "QRT", "docs/guide.md", 9, None),
        ("avoided", "whitelist", "docs/guide.md", 12, "allowlist"),
        ("unused", "Flux capacitor", "docs/glossary.md", 11, None),
        ("unused", "gribble", "docs.review", 3, None),
    }


def test_decisions_and_entries_settle_findings(check):
    append("docs.review", "expansion: QRT = queued read task\navoid: file system = filesystem\n")
    append("docs/glossary.md", "\n## Zorplets\n\nWorkers.\n")
    _, findings = check()
    assert not {"QRT", "zorplet"} & {finding[1] for finding in findings}
    wording = {finding[:4] for finding in findings if finding[0] in ("spelling", "avoided") and "file" in finding[1]}
    assert wording == {("avoided", "file system", "docs/guide.md", line) for line in (5, 6)}


def test_a_baseline_leaves_only_new_findings(check):
    assert check("--update-baseline") == (0, set())
    with open("docs/guide.md", "w") as file:
        file.write("Every line moves down.\n\n" + GUIDE)
    append("docs/new.md", "Check the filesystem.\n")
    assert check() == (1, {("spelling", "filesystem", "docs/new.md", 1, "file system")})


def test_findings_read_as_a_compilers_do(check, capsys):
    assert main(["check", "docs", "--no-encoder"]) == 1
    assert "docs/guide.md:12: avoided: avoid 'whitelist'; use 'allowlist'\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--baseline missing", "no baseline"),
        ("--existing missing.md", "cannot read"),
        ("--baseline docs/guide.md --update-baseline", "is this file a baseline?"),
        ("--baseline docs.review --update-baseline", "is this file a baseline?"),
    ],
)
def test_bad_requests_are_refused_and_change_nothing(check, capsys, tmp_path, options, message):
    assert main(["check", "docs", *options.split()]) == 1
    assert message in capsys.readouterr().err
    assert (tmp_path / "project/docs/guide.md").read_text() == GUIDE
    assert (tmp_path / "project/docs.review").read_text() == REVIEW
