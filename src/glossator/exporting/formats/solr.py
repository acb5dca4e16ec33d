"""The synonym file of Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Sequence

from glossator.exporting.formats.draft import Draft
from glossator.exporting.results import SIGNATURE, Rule
from glossator.mining.cues import word_set
from glossator.synonyms.evidence import words_in
from glossator.text.clean import one_line

OPENING = f"# {SIGNATURE}: synonyms for Solr, Elasticsearch and OpenSearch\n"
# A single rule with one of these makes Lucene refuse the whole file, if the analyser drops English stop words.
_STOP_WORDS = word_set(
    "a an and are as at be but by for if in into is it no not of on or such that the their then there these they this "
    "to was will with"
)
_LOST_SYMBOL = re.compile(r"[+#*$@%]|(?<!\w)\.\w")  # C++ and C# would both be searched as C, and .NET as net


def draft(rules: Sequence[Rule]) -> Draft:
    result, lines = Draft("rules"), []
    for rule in rules:
        terms, name = (rule.term, rule.synonym), f"{rule.term} / {rule.synonym}"
        term, synonym = (re.sub(r"[\\,=]", r"\\\g<0>", one_line(text)) for text in terms)
        line = f"{term}, {synonym}" if rule.mutual else f"{term} => {term}, {synonym}"
        if any(_LOST_SYMBOL.search(text) or not any(c.isalpha() or c.isdecimal() for c in text) for text in terms):
            result.omitted["left out for symbols, which analysers erase"].append(name)
        elif _STOP_WORDS.intersection(words_in(name)):
            result.omitted["written as comments for stop words, which the English analyser refuses"].append(name)
            lines.append(f"#stop {line}\n")
        else:
            result.count += 1
            lines.append(f"{line}\n")
    result.pieces = ["".join([OPENING, *lines]).encode()]
    return result
