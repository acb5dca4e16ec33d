"""TBX-Basic, the termbase that translators' tools import."""

from lxml import etree

from glossator.glossary.formats.html import anchor
from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.page import NOTICE, Page, alphabetical, long_forms, meaning, quotes_wordnet, spellings
from glossator.glossary.results import Entry
from glossator.text.clean import clean, one_line

OPENING = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {NOTICE} -->\n'
_ENGLISH = {"{http://www.w3.org/XML/1998/namespace}lang": "en"}
_TAGS = {2: ("termEntry", "langSet", "tig"), 3: ("conceptEntry", "langSec", "termSec")}


def render(page: Page, version: int = 2) -> str:
    """Version 2, of 2008, is the one that most tools read."""
    if version == 2:
        root = etree.Element("martif", _ENGLISH, type="TBX")
    else:
        root = etree.Element("tbx", _ENGLISH, type="TBX-Basic", style="dca", xmlns="urn:iso:std:iso:30042:ed-2")
    source = _nested(root, f"{root.tag}Header", "fileDesc", "sourceDesc")
    _add(source, "p", "Glossary")
    if page.glossary.notice and any(map(quotes_wordnet, page.glossary.entries)):
        _add(source, "p", page.glossary.notice)
    body = _nested(root, "text", "body")
    for entry in alphabetical(page.glossary):
        _concept(body, page, entry, *_TAGS[version])
    return OPENING + str(etree.tostring(root, encoding="unicode", pretty_print=True))


def _concept(
    body: etree._Element, page: Page, entry: Entry, concept_tag: str, language_tag: str, term_tag: str
) -> None:
    concept = etree.SubElement(body, concept_tag, id=anchor(entry.term).replace("%", "."))
    if entry.definition:
        group = etree.SubElement(concept, "descripGrp")
        _add(group, "descrip", meaning(entry), type="definition")
        label, items = page.source(entry)
        if items:
            names = (" ".join(filter(None, [it.text, it.url])) if isinstance(it, Citation) else it for it in items)
            _add(group, "admin", f"{label}: {', '.join(map(str, names))}", type="source")
    if others := long_forms(entry)[1:]:  # other concepts, so no terms of this one
        _add(concept, "note", f"Also stands for {'; '.join(others)}.")
    language = etree.SubElement(concept, language_tag, _ENGLISH)
    terms = [
        (entry.term, "acronym" if entry.kind == "acronym" else "fullForm", "preferred"),
        (entry.expansion, "fullForm", "admitted"),
        (entry.acronym, "acronym", "admitted"),
        *((name, "variant", "admitted") for name in spellings(entry) if name not in entry.avoid),
        *((name, "fullForm", "admitted") for name in entry.synonyms),
        *((name, "variant", "deprecated") for name in entry.avoid),
    ]
    for name, kind, status in terms:
        if name:
            term = etree.SubElement(language, term_tag)
            _add(term, "term", name)
            _add(term, "termNote", kind, type="termType")
            _add(term, "termNote", f"{status}Term-admn-sts", type="administrativeStatus")


def _nested(parent: etree._Element, *tags: str) -> etree._Element:
    for tag in tags:
        parent = etree.SubElement(parent, tag)
    return parent


def _add(parent: etree._Element, tag: str, text: str, **attributes: str) -> None:
    etree.SubElement(parent, tag, attributes).text = one_line(clean(text))
