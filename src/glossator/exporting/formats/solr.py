"""The synonym file of Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Sequence

from glossator.exporting.formats.draft import Draft
from glossator.exporting.results import SIGNATURE
from glossator.exporting.seal import Seal
from glossator.synonyms.evidence import words_in
from glossator.synonyms.results import Rule
from glossator.text.clean import one_line

SEAL = Seal(f"# {SIGNATURE}: synonyms for Solr, Elasticsearch and OpenSearch\n", "# checksum {}")
# A single rule with one of these makes Lucene refuse the whole file, if the analyser drops English stop words.
_STOPPED = (
    "a an and are as at be but by for if in into is it no not of on or such that the their then there these they this "
    "to was will with"
)
_STOP_WORDS = frozenset(_STOPPED.split())
_LOST_SYMBOL = re.compile(r"[+#*$@%]|(?<!\w)\.\w")  # C++ and C# would both be searched as C, and .NET as net


def draft(rules: Sequence[Rule]) -> Draft:
    """The one-way rules of a term share a line, so that an acronym is seen to find all of its meanings."""
    result = Draft("rules")
    lines: dict[tuple[str, ...], str] = {}
    for rule in rules:
        terms, name = (rule.term, rule.synonym), f"{rule.term} / {rule.synonym}"
        if any(_LOST_SYMBOL.search(text) or not any(c.isalpha() or c.isdecimal() for c in text) for text in terms):
            result.omitted["left out for symbols, which analysers erase"].append(name)
            continue
        comment = "#stop " if _STOP_WORDS.intersection(words_in(name)) else ""
        if comment:
            result.omitted["written as comments for stop words, which the English analyser refuses"].append(name)
        else:
            result.count += 1
        term, synonym = (re.sub(r"[\\,=]", r"\\\g<0>", one_line(text)) for text in terms)
        if rule.mutual:
            lines[terms] = f"{comment}{term}, {synonym}"
        else:
            lines[comment, "=>", term] = lines.get((comment, "=>", term), f"{comment}{term} => {term}") + f", {synonym}"
    result.pieces = [f"{line}\n".encode() for line in lines.values()]
    return result
