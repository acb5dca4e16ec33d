"""Excerpts of the texts, with the markup that was taken out of them: terms in bold, and a glossary of their own.

Without these the rankers would see no small corpus, and seldom a definition that is set out as one.
"""

import json
import random
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from glossator.english.inflection import article
from glossator.mining.defining.passages import PassageLayout
from glossator.wordnet import POS
from training.data import read_lines
from training.glossary.texts import AuthorsTerm, Text, authors_term, first_sentence

_SIZES = (3_000, 8_000, 15_000, 25_000, 40_000, 60_000)  # tokens
_WEIGHT = 0.5
_BOLD = 0.7  # of a textbook's terms
ADDED = "-added"
"""In the names of the pages that are added."""
_MOST_LISTED, _EVERYDAY, _UNUSED, _TITLED, _REMARKED = 24, 10, 14, 3, 10  # terms on those pages
_PAGE = 4  # entries
_TITLES = ("Glossary", "Definitions", "Terminology", "Key terms", "Concepts", "Overview", "Background", "Scope")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:].rstrip(".") + "."


def _clause(text: str) -> str:
    return text[0].lower() + text[1:].rstrip(".")


def _items(text: str) -> str:
    """As a law would part it."""
    words = _clause(text).split()
    return f"—\n\n(a) {' '.join(words[: len(words) // 2])}; and\n\n(b) {' '.join(words[len(words) // 2 :])}.\n\n"


_STYLES: list[tuple[str, Callable[[int, str, str], str]]] = [
    ("", lambda n, term, text: f"## {term}\n\n{_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"### {term.title()}\n\n{_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"**{term}**\n\n{_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"{term}\n:   {_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"{term.title()}\n:   {_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"3.{n}\n\n**{term}**\n\n{_clause(text)}\n\n"),
    ("| Term | Meaning |\n|---|---|\n", lambda n, term, text: f"| {term} | {_sentence(text)} |\n"),
    ("", lambda n, term, text: f"**{term}** – {_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"- **{term.title()}**: {_clause(text)}\n"),
    ("", lambda n, term, text: f"{term}: {_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"- {term} — {_clause(text)}\n"),
    ("", lambda n, term, text: f"**{term.title()}.** {_sentence(text)}\n\n"),
    ("", lambda n, term, text: f"({n}) ‘{term}’ means {_clause(text)};\n\n"),
    ("", lambda n, term, text: f'({chr(96 + n)}) "{term}" means {_clause(text)}.\n\n'),
    ("", lambda n, term, text: f"“{term.title()}” shall mean {_clause(text)}.\n\n"),
    ("", lambda n, term, text: f"1.{n} “**{term.title()}**” {'means' if n % 3 else 'refers to'} {_clause(text)};\n\n"),
    ("", lambda n, term, text: f"*{term.capitalize()}* means {_clause(text)}.\n\n"),
    ("", lambda n, term, text: f"({n}) The term “{term}” {'means' if n % 4 else 'includes'} {_clause(text)}.\n\n"),
    ("", lambda n, term, text: f"({n}) The term “{term}”{' means' * (n % 3 > 0)}{_items(text)}"),
    ("", lambda n, term, text: f"“{term}” means{_items(text)}"),
    ("", lambda n, term, text: f"Here we have {_clause(text)}. {_CALLED[n % len(_CALLED)]} {term}.\n\n"),
    ("", lambda n, term, text: f"Consider {_clause(text)}. {_CALLED[-n % len(_CALLED)]} *{term}*.\n\n"),
    ("", lambda n, term, text: f"{term.capitalize()} is {_clause(text)}.\n\n"),
]
_CALLED = ("This is called", "This is known as", "We call this", "This is referred to as", "This is termed")

# They are worded like definitions, and say nothing of what the term is.
_REMARKS = (
    "{Term} is currently {a} {kind}.",
    "{Term} is {a} {kind}.",
    "{A} is {a} {kind}.",
    "{A} is {a}, and {praise}, {kind}.",
    "The {term} is {a} {kind} that you will meet again.",
    "{Term} is {a} {kind} in this release.",
    "{Term} is one of the most {praise} {kind}s of all.",
    "{Term} is the {kind} of the next chapter.",
    "{A} is not {a} {kind}.",
    "## {Term}\n\n{A_} {kind}.",
    "## {Term}\n\nThis page covers {a} {kind}.",
)
_PRAISE = (
    "simple important useful powerful basic core key beta experimental optional fundamental foundational new tricky"
)
_KINDS = "concept feature idea topic tool thing option choice subject notion addition"


def marked_excerpt(text: Text) -> Text:
    """Its documents, and the terms that were added to the authors', are written once among the corpora."""
    name = f"excerpt-{Path(text.name).name}"
    folder = text.data.root / "corpora" / name
    added = folder.with_suffix(".jsonl")
    if not added.exists():
        chance = random.Random(name)
        first, end = _copy_documents(text, folder, chance)
        uses = text.finder.runs.uses
        counts = uses.count_within(np.arange(len(uses.sizes)), np.array(first), np.array(end))
        if text.group == "textbook":
            _embolden(text, folder, chance)
        present = [term for number, term in text.by_run.items() if counts[number] and term.definitions]
        present = [term for term in dict.fromkeys(present) if len(term.definitions[0].split()) > 3]
        everyday, unused = _from_wordnet(text, first, end, chance)
        others = everyday + unused
        listed = chance.sample(present, min(len(present) // 3, _MOST_LISTED)) + everyday + unused[:_UNUSED]
        chance.shuffle(listed)
        titled, listed = listed[:_TITLED], listed[_TITLED:]
        for start in range(0, len(listed), _PAGE):
            page = folder / f"{chance.choice('0ckz')}{ADDED}{start}.md"
            page.write_text(_page(listed[start : start + _PAGE], chance), encoding="utf-8")
        _write_titled(folder, titled)
        remarked = chance.sample(present, min(len(present), _REMARKED)) + unused[_UNUSED:]
        for number, term in enumerate(remarked):
            page = folder / f"{chance.choice('0ckz')}{ADDED}-remark{number}.md"
            page.write_text(_remark(term.names[0], chance), encoding="utf-8")
        lines = ({"term": term.names[0], "variants": [], "definition": term.definitions[0]} for term in others)
        added.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return replace(text, name=name, weight=_WEIGHT, terms=text.terms + list(map(authors_term, read_lines(added))))


def _copy_documents(text: Text, folder: Path, chance: random.Random) -> tuple[int, int]:
    """Some that stand together. Gives their first position, and their end."""
    stream, size = text.finder.reader.stream, chance.choice(_SIZES)
    first = int(stream.document_of(np.array(chance.randrange(1, max(len(stream) - size, 2)))))
    last = int(stream.document_of(np.array(min(stream.document_starts[first] + size, len(stream) - 2))))
    for number in range(first, last + 1):
        copy = _path(folder, stream.documents[number])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text.data.root / text.name / stream.documents[number], copy)
    return int(stream.document_starts[first]), int(stream.document_starts[last + 1])


def _path(folder: Path, document: str) -> Path:
    return folder.joinpath(*Path(document).parts[1:])


def _from_wordnet(text: Text, first: int, end: int, chance: random.Random) -> list[list[AuthorsTerm]]:
    """Nouns that a text may define although they are everyday words; and others, which it never uses again."""
    classes, corpus, wordnet = text.finder.reader.classes, text.finder.corpus, text.finder.corpus.wordnet
    forms = classes.at(np.arange(first, end))
    nouns = forms[classes.is_content[forms] & (classes.pos[forms] == POS.index("n")) & (classes.letters[forms] > 3)]
    everyday = corpus.term_words[classes.terms[chance.choices(nouns.tolist(), k=_EVERYDAY)]].tolist()
    is_common_noun = (wordnet.synset_pos[wordnet.sense_synset] == POS.index("n")) & ~wordnet.sense_capital
    unused = chance.choices(wordnet.sense_word[is_common_noun].tolist(), k=_UNUSED + _REMARKED)

    def defined(words: list[int]) -> Iterator[AuthorsTerm]:
        for word in dict.fromkeys(map(wordnet.words.__getitem__, words)):
            if text.finder.runs.find(word) not in text.by_run:
                yield AuthorsTerm((word,), (wordnet.definitions[wordnet.sense_synset[wordnet.senses(word, "n")[0]]],))

    return [list(defined(everyday)), list(defined(unused))]


def _page(terms: list[AuthorsTerm], chance: random.Random) -> str:
    opening, entry = chance.choice(_STYLES)
    entries = (entry(n, term.names[0], first_sentence(term.definitions[0])) for n, term in enumerate(terms, 1))
    title = f"# {chance.choice(_TITLES)}\n\n" if chance.random() < 0.7 else ""
    return title + opening + "".join(entries)


def _write_titled(folder: Path, terms: list[AuthorsTerm]) -> None:
    """A page for each, with its definition for a description."""
    for number, term in enumerate(terms):
        title, description = json.dumps(term.names[0].title()), json.dumps(_sentence(term.definitions[0]))
        page = f"---\ntitle: {title}\ndescription: {description}\n---\n\nRead on for step {number}."
        (folder / f"m{ADDED}-title{number}.md").write_text(page, encoding="utf-8")


def _remark(term: str, chance: random.Random) -> str:
    first, second = chance.sample(_PRAISE.split(), 2)
    words = {
        "term": term,
        "Term": term[0].upper() + term[1:],
        "A": f"{article(term).title()} {term}",
        "a": f"{article(first)} {first}",
        "A_": f"{article(first).title()} {first}",
        "praise": second,
        "kind": chance.choice(_KINDS.split()),
    }
    return chance.choice(_REMARKS).format(**words)


def _embolden(text: Text, folder: Path, chance: random.Random) -> None:
    """Each term where its best passage is."""
    reader, terms = text.finder.reader, list(text.by_run.values())
    uses = text.finder.runs.uses.of_terms(np.array(list(text.by_run)))
    passages = reader.passages(uses, np.arange(len(uses)))
    in_prose = passages.layouts != PassageLayout.BELOW
    for row in passages.best(text.agreement(passages, terms) * in_prose, 1)[0].tolist():
        use = text.finder.corpus.example(passages.use_starts[row], passages.use_ends[row] - passages.use_starts[row])
        path = _path(folder, use.file)
        if path.exists() and in_prose[row] and chance.random() < _BOLD:
            lines = path.read_text(encoding="utf-8").split("\n")
            lead, term = use.text[: use.start][-12:], use.text[use.start : use.end]
            pattern = rf"(?<={re.escape(lead)})(?<!\*){re.escape(term)}\b(?!\*)"
            lines[use.line - 1] = re.sub(pattern, r"**\g<0>**", lines[use.line - 1], count=1)
            path.write_text("\n".join(lines), encoding="utf-8")
