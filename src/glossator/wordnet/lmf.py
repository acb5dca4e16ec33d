"""Read the first lexicon of a WN-LMF file, the Global WordNet Association's XML format."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from glossator.wordnet.names import LEXFILES, POS
from glossator.wordnet.source import INSTANCE, Link, SourceSense, SourceWordNet, Synset

_SENSE_RELATIONS = {
    "similar": "similar",
    "also": "also",
    "domain_topic": "topic",
    "derivation": "derivation",
    "pertainym": "pertainym",
    "participle": "pertainym",
    "antonym": "antonym",
}
_SYNSET_RELATIONS = _SENSE_RELATIONS | {
    "hypernym": "hypernym",
    "hyponym": "hyponym",
    "instance_hypernym": INSTANCE,
    "instance_hyponym": "hyponym",
    **{f"mero{kind}": "meronym" for kind in ("nym", "_member", "_part", "_substance")},
    **{f"holo{kind}": "holonym" for kind in ("nym", "_member", "_part", "_substance")},
    "attribute": "attribute",
    "has_domain_topic": "topic_member",
    "exemplifies": "usage",
    "entails": "entails",
    "causes": "entails",
}
_GENERAL_LEXFILES = {"n": "noun.Tops", "v": "verb.stative", "a": "adj.all", "r": "adv.all"}
# Open English WordNet spells a sense key within the characters that an XML id allows.
_KEY_IN_ID = re.compile(r"__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")
_ESCAPES = {"-ap-": "'", "-apos-": "'", "-sl-": "/", "-sol-": "/", "-sp-": "_", "--": "-"}


class _Sense(NamedTuple):
    id: str
    entry: str
    spelling: str
    pos: str
    synset: str
    key: str | None
    tags: int
    place: int  # within its entry
    relations: list[tuple[str, str]]


def read_lmf(file: IO[bytes]) -> SourceWordNet:
    source = SourceWordNet("")
    senses: list[_Sense] = []
    lemma_pos: dict[str, str] = {}
    synsets: dict[str, tuple[Synset, list[str], list[tuple[str, str]]]] = {}
    for _, element in iterparse(file):
        if element.tag == "LexicalEntry":
            for sense in _entry(element, source):
                senses.append(sense)
                lemma_pos[sense.synset] = sense.pos
            element.clear()
        elif element.tag == "Synset":
            # A synset need not state its part of speech, but its lemmas must.
            pos = _pos(element) or lemma_pos.get(element.attrib["id"], "")
            if pos in _GENERAL_LEXFILES:
                relations = _relations(element, "SynsetRelation", _SYNSET_RELATIONS)
                synsets[element.attrib["id"]] = _synset(element, pos), element.get("members", "").split(), relations
            element.clear()
        elif element.tag == "Lexicon":
            source.lexicon = {name: element.attrib[name] for name in ("id", "version")}
            source.edition = "{id}:{version}".format(**source.lexicon)
            source.notice = _notice(element, source.edition)
            break
    senses = [sense for sense in senses if sense.synset in synsets]
    if not (source.lexicon and senses):
        raise ValueError("it holds no lexicon with senses; an extension cannot stand alone")

    worded = {sense.synset for sense in senses}
    numbers = {name: number for number, name in enumerate(name for name in synsets if name in worded)}
    for name, number in numbers.items():
        synset, _, relations = synsets[name]
        source.synsets.append(synset)
        source.links += [Link(kind, number, numbers[target]) for kind, target in relations if target in numbers]

    def membership(sense: _Sense) -> int:
        """A synset lists its members by sense or, in Open English WordNet, by entry."""
        members = synsets[sense.synset][1]
        return next((at for at, member in enumerate(members) if member in (sense.id, sense.entry)), len(members))

    by_id = {sense.id: sense for sense in senses}
    unkeyed: Counter[str] = Counter()
    for sense in sorted(senses, key=membership):
        number = numbers[sense.synset]
        key = sense.key or _invented_key(sense.spelling, source.synsets[number], unkeyed)
        # "China" and "china" are separate entries, with no order between them: take turns, lower case first.
        order = 2 * sense.place + (not sense.spelling.islower())
        source.senses.append(SourceSense(sense.spelling, number, key, sense.tags, order))
        for kind, target in sense.relations:
            if other := by_id.get(target):
                source.links.append(Link(kind, number, numbers[other.synset], (sense.spelling, other.spelling)))
    return source


def _notice(lexicon: Element, edition: str) -> str:
    stated = {name: " ".join(lexicon.get(name, "").split()) for name in ("label", "license", "url", "citation")}
    lines = [f"{name.capitalize()}: {value}" for name, value in stated.items() if value]
    return "\n".join([f"Contains text from {edition}.", *lines])


def _entry(entry: Element, source: SourceWordNet) -> Iterator[_Sense]:
    """The senses of an entry. Its irregular forms go straight to `source`."""
    for lemma in entry.findall("Lemma"):
        spelling, pos = lemma.attrib["writtenForm"].replace("_", " "), _pos(lemma)
        if pos in _GENERAL_LEXFILES:
            source.exceptions += [(form.attrib["writtenForm"], spelling, pos) for form in entry.findall("Form")]
        for place, sense in enumerate(entry.findall("Sense")):
            yield _Sense(
                sense.attrib["id"],
                entry.attrib["id"],
                spelling,
                pos,
                sense.attrib["synset"],
                _key(sense, spelling),
                sum(int(count.text or 0) for count in sense.findall("Count")),
                place,
                _relations(sense, "SenseRelation", _SENSE_RELATIONS),
            )


def _synset(element: Element, pos: str) -> Synset:
    lexfile = element.get("lexfile") or _dublin_core(element, "subject")
    return Synset(
        pos,
        LEXFILES.index(lexfile if lexfile in LEXFILES else _GENERAL_LEXFILES[pos]),
        " ".join(element.findtext("Definition", "").split()),
        [" ".join(example.text.split()).strip('"') for example in element.findall("Example") if example.text],
        element.attrib["id"],
    )


def _pos(element: Element) -> str:
    return element.get("partOfSpeech", "").replace("s", "a")


def _relations(element: Element, tag: str, names: dict[str, str]) -> list[tuple[str, str]]:
    relations = (relation.attrib for relation in element.findall(tag))
    return [(names[relation["relType"]], relation["target"]) for relation in relations if relation["relType"] in names]


def _dublin_core(element: Element, name: str) -> str:
    """An attribute whose namespace differs between versions of the format."""
    return next((value for attribute, value in element.items() if attribute.endswith("}" + name)), "")


def _key(sense: Element, spelling: str) -> str | None:
    if "%" in (identifier := _dublin_core(sense, "identifier")):
        return identifier
    if match := _KEY_IN_ID.search(sense.attrib["id"]):
        tail = ":".join(match.groups())
        for escape, character in _ESCAPES.items():
            tail = tail.replace(escape, character)
        return f"{_key_lemma(spelling)}%{tail}"
    return None


def _invented_key(spelling: str, synset: Synset, used: Counter[str]) -> str:
    """A key of the usual shape, for a wordnet that gives none."""
    start = f"{_key_lemma(spelling)}%{POS.index(synset.pos) + 1}:{synset.lexfile:02}"
    used[start] += 1
    return f"{start}:{used[start] - 1:02}::"


def _key_lemma(spelling: str) -> str:
    return spelling.lower().replace(" ", "_")
