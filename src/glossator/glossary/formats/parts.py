"""What the formats for reading share: the order of the entries, and what is said of each."""

from collections.abc import Callable, Iterator

from glossator.glossary.results import Entry, Glossary
from glossator.results import Sense
from glossator.text.clean import one_line
from glossator.text.prose import SIGNATURE

NOTICE = f"{SIGNATURE}. Record changes in the review file: the next draft replaces this page."
RELATED = "Related"


def alphabetical(glossary: Glossary) -> list[Entry]:
    return sorted(glossary.entries, key=lambda entry: (entry.term.casefold(), entry.term))


def meaning(entry: Entry) -> str:
    """The reviewer's definition, or else the corpus's."""
    if not (found := entry.definition):
        return ""
    repeats_term = found.start == 0 < found.end and found.text[found.end :].startswith(": ")
    return found.text[found.end + 2 :] if repeats_term else found.text


def facts(entry: Entry) -> Iterator[tuple[str, str]]:
    """Labelled lines to follow the meaning, less the related terms, which a format may link."""
    if entry.definition and not entry.own_definition:
        yield "Defined in", f"{entry.definition.file}:{entry.definition.line}"
    if entry.example and not entry.own_definition:
        yield "Example", f"{entry.example.text} ({entry.example.file}:{entry.example.line})"
    for sense in entry.senses:
        yield "WordNet", described(sense)
    if others := [*filter(None, [entry.acronym]), *entry.variants]:
        yield "Also written", ", ".join(others)
    yield "Used", f"{entry.uses:,} time{'s' * (entry.uses != 1)}, most in {places(entry)}"


def described(sense: Sense) -> str:
    return f"{', '.join(sense.words[:3])}: {sense.definition} ({sense.confidence:.2f})"


def places(entry: Entry) -> str:
    return ", ".join(f"{place.file}:{place.line}" for place in entry.places)


def markup(entry: Entry, escape: Callable[[str], str], link: Callable[[str], str]) -> list[str]:
    """An entry's lines in the markup that Markdown and reStructuredText have in common."""
    lines = [f"Stands for {entry.expansion}." if entry.expansion else "", meaning(entry)]
    lines = [part for line in map(one_line, lines) if line for part in (escape(line), "")]
    lines += [f"- {label}: {escape(one_line(text))}" for label, text in facts(entry)]
    if entry.related:
        lines.append(f"- {RELATED}: {', '.join(map(link, entry.related))}")
    return lines


def directive(glossary: Glossary, escape: Callable[[str], str], role: str) -> Iterator[str]:
    """The body of Sphinx's glossary directive. A phrase's acronym heads the entry too, so both can be referred to."""
    taken = {entry.term.casefold() for entry in glossary.entries}

    def link(term: str) -> str:
        is_plain = all(letter.isalnum() or letter in " -/+&" for letter in term) and "--" not in term
        return f"{role}`{term}`" if is_plain else escape(term)

    for entry in alphabetical(glossary):
        yield escape(one_line(entry.term))
        if entry.acronym and entry.acronym.casefold() not in taken:
            taken.add(entry.acronym.casefold())
            yield escape(entry.acronym)
        yield from (f"   {line}".rstrip() for line in [*markup(entry, escape, link), ""])
