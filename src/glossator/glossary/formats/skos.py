"""A SKOS concept scheme in Turtle. Concepts are named relative to the file, so they take the address that it gets."""

import json
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from glossator.glossary.formats.html import anchor
from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.page import (
    BY_MODEL,
    NOTICE,
    Page,
    alphabetical,
    long_forms,
    meaning,
    quotes_wordnet,
    spellings,
)
from glossator.glossary.results import Entry
from glossator.results import Sense
from glossator.text.clean import one_line

_OPENING = f"""\
# {NOTICE}
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
"""
_SCHEME = "<#glossary>"
_LEAST_CONFIDENCE = 0.6

Statement = tuple[str, Iterable[str]]
"""A predicate, and its objects."""


def render(page: Page) -> str:
    entries = alphabetical(page.glossary)
    ancestors = _ancestors(entries)
    kinds = {kind.key: kind for kind in map(_wordnet_kind, entries) if kind}
    licence = page.glossary.notice if kinds or any(map(quotes_wordnet, entries)) else None
    scheme = [("a", ["skos:ConceptScheme"]), ("dcterms:title", _texts("Glossary")), ("dcterms:rights", _texts(licence))]
    blocks = [_block(_SCHEME, scheme)]
    blocks += [_block(_name(entry.term), _concept(page, entry, ancestors)) for entry in entries]
    blocks += [_block(_sense_name(kinds[key]), _wordnet_concept(kinds[key])) for key in sorted(kinds)]
    return "\n".join([_OPENING, *blocks])


def _concept(page: Page, entry: Entry, ancestors: dict[str, set[str]]) -> Iterator[Statement]:
    names = [entry.expansion, entry.acronym, *spellings(entry), *entry.synonyms]
    broader = [term for term in entry.broader if term in ancestors]
    kind = _wordnet_kind(entry)
    # SKOS forbids two concepts to be both related and in one line of descent.
    others = (term for term in entry.related if term in ancestors)
    related = [term for term in others if term not in ancestors[entry.term] and entry.term not in ancestors[term]]
    yield "a", ["skos:Concept"]
    yield "skos:inScheme" if broader else "skos:topConceptOf", [_SCHEME]
    yield "skos:prefLabel", _texts(entry.term)
    yield "skos:altLabel", _texts(*(name for name in names if name != entry.term and name not in entry.avoid))
    yield "skos:hiddenLabel", _texts(*(name for name in entry.avoid if name != entry.term))
    yield "skos:definition", _texts(meaning(entry))
    yield "skos:scopeNote", _texts(*(f"Also stands for {other}." for other in long_forms(entry)[1:]))
    yield "skos:broader", [*map(_name, broader), *([_sense_name(kind)] if kind else [])]
    yield "skos:related", map(_name, related)
    yield "dcterms:source", map(_source, page.source(entry)[1])
    if entry.definition and entry.definition.origin == "writer":
        yield "skos:editorialNote", _texts(f"{BY_MODEL}.")


def _wordnet_kind(entry: Entry) -> Sense | None:
    """The sense of which the term is a kind, if a reviewer chose it or it is likely."""
    sense = entry.senses[0] if entry.senses else None
    if sense is None or sense.confidence < _LEAST_CONFIDENCE or sense.pos != "n":
        return None
    is_own = {name.lower() for name in entry.names} & {word.lower() for word in sense.words}
    return None if is_own else sense


def _wordnet_concept(sense: Sense) -> Iterator[Statement]:
    yield "a", ["skos:Concept"]
    yield "skos:prefLabel", _texts(sense.words[0])
    yield "skos:definition", _texts(sense.definition)
    yield "skos:notation", [_literal(sense.key)]
    yield "dcterms:source", _texts("WordNet")


def _ancestors(entries: list[Entry]) -> dict[str, set[str]]:
    parents = {entry.term: entry.broader for entry in entries}
    found: dict[str, set[str]] = {term: set() for term in parents}
    for term, above in found.items():
        waiting = list(parents[term])
        while waiting:
            if (parent := waiting.pop()) not in above:
                above.add(parent)
                waiting += parents.get(parent, ())
    return found


def _block(subject: str, statements: Iterable[Statement]) -> str:
    joined = ((predicate, ", ".join(objects)) for predicate, objects in statements)
    return subject + " ;".join(f"\n    {predicate} {objects}" for predicate, objects in joined if objects) + " .\n"


def _source(item: object) -> str:
    if isinstance(item, Citation):
        return f"<{item.url}>" if item.url else _literal(item.text)
    return _literal(str(item))


def _name(term: str) -> str:
    return f"<#{anchor(term)}>"


def _sense_name(sense: Sense) -> str:
    return f"<#wordnet-{quote(sense.key, safe='')}>"


def _texts(*texts: str | None) -> list[str]:
    return [f"{_literal(text)}@en" for text in dict.fromkeys(texts) if text]


def _literal(text: str) -> str:
    """Turtle escapes its strings as JSON does."""
    return json.dumps(one_line(text), ensure_ascii=False)
