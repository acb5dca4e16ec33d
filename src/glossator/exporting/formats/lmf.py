"""A WN-LMF lexicon extension, which adds a glossary's terms to a wordnet."""

import re
from collections.abc import Sequence

import xxhash
from lxml import etree

from glossator.english.spelling import key_of
from glossator.exporting.formats.draft import Draft
from glossator.exporting.placing import Placement, place
from glossator.exporting.results import SIGNATURE
from glossator.exporting.seal import Seal
from glossator.glossary.formats.page import BY_MODEL, quotes_wordnet
from glossator.glossary.results import Entry, Glossary
from glossator.synonyms.results import Rule
from glossator.text.clean import clean, one_line
from glossator.wordnet import RELATIONS, WordNet

# The wn package compares the first two lines letter for letter.
_OPENING = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<!-- {SIGNATURE} -->
"""
SEAL = Seal(_OPENING, "<!-- checksum {} -->")
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
_REASONS = {
    "listed": "left out because {base} has them already",
    "weak": "added without a relation, for want of a confident sense (choose one with glossary --sense)",
    "unmapped": "added without a relation, because {base} lacks their sense keys (choose others with glossary --sense)",
}


def draft(glossary: Glossary, rules: Sequence[Rule], own: WordNet, base: WordNet, name: str) -> Draft:
    """`base` must have been read from WN-LMF. The extension is called after `name`.

    An acronym and its expansion share a synset only if the `rules` are sure of them.
    """
    result, extension = Draft("terms"), _Extension(name, base)
    sure = {_pair(rule.term, rule.synonym) for rule in rules if rule.mutual or rule.kind == "reviewed"}
    for entry in sorted(glossary.entries, key=lambda entry: entry.term):
        placement = place(entry, own, base)
        if reason := _REASONS.get(placement.relation):
            result.omitted[reason.format(base=base.edition)].append(entry.term)
        if placement.relation != "listed":
            aliases = [one for one in (entry.expansion, entry.acronym) if one and _pair(entry.term, one) in sure]
            extension.add(entry, aliases, placement)
            result.count += 1
    if glossary.notes:
        result.omitted["in the review file could not be applied"] += glossary.notes
    if glossary.notice and any(map(quotes_wordnet, glossary.entries)):
        extension.root.insert(0, etree.Comment(f" {glossary.notice} "))
    result.pieces = [etree.tostring(extension.root, encoding="utf-8", pretty_print=True)]
    return result


class _Extension:
    def __init__(self, name: str, base: WordNet) -> None:
        self.root = etree.Element("LexicalResource", nsmap={"dc": _DUBLIN_CORE})
        self._id = "-".join(["glossary", *re.findall("[a-z0-9]+", name.lower())])
        label = f"The glossary of {_text(name)}"
        about = {"id": self._id, "label": label, "language": "en", "email": "", "license": "", "version": "1"}
        self._lexicon = etree.SubElement(self.root, "LexiconExtension", about)
        self._last_entry = etree.SubElement(self._lexicon, "Extends", base.lexicon)
        self._entries: dict[tuple[str, str], etree._Element] = {}
        self._externals: dict[str, etree._Element] = {}

    def add(self, entry: Entry, aliases: list[str], placement: Placement) -> None:
        if placement.relation == "member":
            self._external(placement.synset)
            self._sense(entry.term, entry, placement, placement.synset)
            return
        synset = self._synset(entry, placement)
        for word in dict.fromkeys((entry.term, *aliases)):
            self._sense(word, entry, placement, synset)

    def _sense(self, word: str, entry: Entry, placement: Placement, synset: str) -> None:
        key = word, placement.pos
        if key not in self._entries:  # the format wants all entries before all synsets
            element = self._entries[key] = etree.Element("LexicalEntry", id=self._identifier("entry", *key))
            etree.SubElement(element, "Lemma", writtenForm=_text(word), partOfSpeech=placement.pos)
            self._last_entry.addnext(element)
            self._last_entry = element
        element = self._entries[key]
        for variant in reversed(entry.variants if word == entry.term else ()):
            element.insert(1, etree.Element("Form", writtenForm=_text(variant)))
        sense = etree.SubElement(element, "Sense", id=self._identifier("sense", word, entry.term), synset=synset)
        if placement.relation == "member":
            sense.set("confidenceScore", str(placement.confidence))

    def _synset(self, entry: Entry, placement: Placement) -> str:
        identifier = self._identifier("synset", entry.term)
        about = {"id": identifier, "ili": "", "partOfSpeech": placement.pos}
        synset = etree.SubElement(self._lexicon, "Synset", about, status="reviewed" if entry.decision else "draft")
        if entry.definition and entry.for_readers().definition:
            definition = etree.SubElement(synset, "Definition")
            definition.text = _text(entry.definition.text)
            if entry.definition.origin == "writer":
                sources = ", ".join(f"{passage.file}:{passage.line}" for passage in entry.definition.sources)
                definition.attrib.update({"note": BY_MODEL, f"{{{_DUBLIN_CORE}}}source": _text(sources)})
        if placement.synset:
            for source, relation, target in (
                (synset, placement.relation, placement.synset),
                (self._external(placement.synset), RELATIONS[placement.relation], identifier),
            ):
                link = {"relType": relation, "target": target, "confidenceScore": str(placement.confidence)}
                etree.SubElement(source, "SynsetRelation", link)
        if entry.example:
            etree.SubElement(synset, "Example").text = _text(entry.example.text)
        return identifier

    def _external(self, synset: str) -> etree._Element:
        if synset not in self._externals:
            self._externals[synset] = etree.SubElement(self._lexicon, "ExternalSynset", id=synset)
        return self._externals[synset]

    def _identifier(self, kind: str, *names: str) -> str:
        """Valid in XML whatever the term, and the same in the next export."""
        return f"{self._id}-{kind}-{xxhash.xxh3_64_hexdigest(ascii(names).encode())}"


def _pair(*terms: str) -> frozenset[str]:
    return frozenset(key_of(term).removesuffix("s") for term in terms)


def _text(text: str) -> str:
    return one_line(clean(text))
