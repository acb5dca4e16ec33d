"""Makes a passage read well alone, and finds the defining words in it."""

import re
from typing import NamedTuple

_ENUMERATOR = r"(?:\(?(?:\d+[A-Za-z]?|[A-Za-z]|[ivx]+)\)|\d+(?:\.\d+)*\.?|[•·*–—-])\s+"
_CONNECTIVE = (
    r"however|thus|therefore|hence|also|finally|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|fourth|next|now|then"
    r"|again|instead|moreover|furthermore|nevertheless|nonetheless|meanwhile|likewise|similarly|conversely|indeed"
    r"|alternatively|additionally|consequently|accordingly|specifically|basically|essentially|briefly|simply|overall"
    r"|importantly|interestingly|notably|ultimately|technically|formally|of course|after all|that is|i\.e\.|though"
    r"|(?:more|most) (?:specifically|generally|precisely|formally|importantly)|(?:simply|briefly) (?:put|stated)"
    r"|put (?:simply|another way|differently)|(?:generally|broadly|roughly|strictly) speaking|for (?:example|instance)"
    r"|in (?:contrast|addition|fact|general|short|brief|summary|sum|turn|particular|essence|effect|comparison|reality)"
    r"|in (?:other words|simple terms|a nutshell|this (?:case|context|sense|chapter|section|book|guide))"
    r"|by (?:contrast|comparison|definition)|on the (?:other|one) hand|on the contrary|as a (?:result|reminder)"
    r"|at the same time|for this reason|to (?:summarize|summarise|recap|review|begin|start)|remember|recall|here"
    r"|as (?:you|we|noted|mentioned|discussed|described|stated|explained|shown|seen|previously|its name|the name)[^,]*"
)
_OPENER = re.compile(
    rf"(?:{_ENUMERATOR}|(?:{_CONNECTIVE}),\s+|(?:and|but|so|yet|thus|therefore|hence),?\s+(?!far|much|long|many)"
    r"|(?:note|tip|hint|important|definition|answer)\s*[:.]\s+"
    r"|(?:remember|recall|note|notice|keep in mind|bear in mind|this means)(?: also)? that,?\s+)+",
    re.IGNORECASE,
)
_INTERJECTED = re.compile(rf"^([\"']?),\s(?:{_CONNECTIVE}),(?=\s)")
_REFERENCE = re.compile(
    r"\s*\((?:(?:see|cf\.|compare|as (?:shown|described|discussed))\s(?:[^()]|\([^()]*\))*"
    r"|(?:Fig(?:ure|\.)|Table|Section|Chapter|Appendix|§)\s?[\w.-]+[^()]{0,30}"
    r"|[^()]*[A-Z][\w.'-]+(?: et al\.)?,? (?:(?:1[5-9]|20)\d\d[a-z]?|n\.d\.)(?:[,;:][^()]*)?|(?:1[5-9]|20)\d\d[a-z]?"
    r"|[\s,;a-z]{0,6}(?:\[[^\[\]]*\][\s,;a-z]{0,6})+|[\s,;]*)\)(?<!\w\(\))"
    r"|\s*\[(?:\d+(?:[,–-]\s?\d+)*|[A-Z]+\d+)\](?=[.,;:]|$)"
    r"|[,;] (?:see (?:also )?|as (?:shown|illustrated|seen|described|discussed) (?:in|below|above))[^,;]*(?=[.:]$)",
)
_SUBJECT = r"(?:(?:[Aa]n?|[Tt]he(?: (?:term|word))?|[Ee]ach)\s+)?[\"']?"
_ALIAS = r"[\"']?(?:\s*\([^()]*\)|,\s(?:or|(?:also|sometimes|often) (?:called|known as|referred to as))\s[^,]+,)?"
_VERB = (
    r"(?:(?:is|are|can be|may be|shall be)(?: \w+ly| often| sometimes)? (?:defined|described|understood|thought of) as"
    r"|(?:is|are) (?:an?|the) (?:term|name|word) (?:for|given to|(?:used )?to describe|that (?:describes|refers to))"
    r"|(?:\w+ly )?(?:refers? to|(?:shall )?means?|denotes?|describes?|represents?|stands for)|is|are|was|were)"
)
_DEFINED_AFTER = re.compile(rf"{_ALIAS}\s{_VERB}(?:\s?[—:]\s?|\s)(?:(?:simply|just|basically|essentially) )?(.+)")
_IS_SUBJECT = re.compile(rf"{_ALIAS}\s(?:{_VERB}|[a-z]+s)\b")
_APPOSED = re.compile(r"[\"']?(?:,\s(?:which (?:is|are) |or |(?=an? |the ))|\s?[—–:]\s?|\s\((?=\w+ \w+ \w))([^;—()]+)")
_NAMED = re.compile(
    r"(.+?)(?:,? (?:which|that))?(?: (?:is|are|was|were)|,|\.\s\w+(?: \w+)? (?:is|are))?(?: \w+ly| also| often)?"
    rf"\s\(?(?:called|termed|named|known as|referred to as)\s{_SUBJECT}"
)
# A clause that only leads up to the definition: "We saw earlier that", "Unlike a queue,", "...; whereas".
_LEAD = re.compile(
    r"(?:.*\b(?:learned|learnt|saw|seen|recall|remember|know|noted?|said|mentioned|explained|discussed)\b[^,]*\bthat,?"
    r"|(?:Although|Though|While|Whereas|Unlike|Like|In contrast (?:to|with)|As opposed to|Similar to|Just as)\b.*,"
    rf"|.*(?:;(?:\s(?:{_CONNECTIVE}),)?|,\s(?:whereas|while|but|and)))\s(?={_SUBJECT}$)"
)
_CONTRAST = re.compile(r"(?:,\s(?:whereas|while(?! \w+ing))|;\s(?:however|in contrast|for example|for instance))\b.*")
_OPEN_END = re.compile(r"(?:[;,]\s(?:and|or)|[\s;:,—–-])+$")
_LEAST_WORDS = 4


class Split(NamedTuple):
    """A passage's text, around the term. A gloss that stands without its term is all `after`."""

    before: str
    term: str
    after: str


def tidied(split: Split, shorten: bool = True) -> Split:
    """Without what ties it to the page. With `shorten`, also without clauses that are about something else."""
    before, term, after = split
    after = _INTERJECTED.sub(r"\1", after)
    if shorten and term and _IS_SUBJECT.match(after):
        before = _unopened(_LEAD, before)
        if (contrast := _CONTRAST.search(after)) and len(after[: contrast.start()].split()) > _LEAST_WORDS:
            after = after[: contrast.start()]
    before, after = (_REFERENCE.sub("", side) for side in (_unopened(_OPENER, before), after))
    if before.startswith("(") and ")" not in before:  # a whole sentence in brackets
        before, after = before[1:], after.removesuffix(")") if after.count(")") > after.count("(") else after
    after = re.sub(r"\s*\.{1,2}$(?<!\.\.\.)", ".", _OPEN_END.sub("", after))
    if not after.rstrip("\"')").endswith((".", "!", "?", "…")):
        after += "."
    if before:
        return Split(_capitalised(before), term, after)
    if term:
        return Split("", _capitalised(term) if split.before else term, after)
    return Split("", "", _capitalised(after.lstrip()))


def as_sentence(gloss: str) -> str:
    """A dictionary's gloss, without a label such as "(music)"."""
    return _capitalised(re.sub(r"^\((?!of |used )[^()]*\) ", "", gloss)).rstrip(";. ") + "."


def gloss_in(split: Split) -> str | None:
    """The defining words alone, as a dictionary would have them. None if the wording is not that of a definition."""
    before, term, after = split
    if not term:
        return _uncapitalised(after).rstrip(".")
    if re.search(rf"(?:^|[,;:]\s){_SUBJECT}$|\($", before) and (found := _DEFINED_AFTER.match(after.lstrip(")"))):
        return found[1].rstrip(".")
    if found := _NAMED.fullmatch(before):
        return _uncapitalised(found[1])
    if found := _APPOSED.match(after):
        return found[1].rstrip(". ")
    return None


def _unopened(opener: re.Pattern[str], text: str) -> str:
    found = opener.match(text)
    return text[found.end() :] if found else text


def _capitalised(text: str) -> str:
    """Not a name such as "mRNA" or "pg_dump"."""
    return text[0].upper() + text[1:] if re.match(r"[a-z][a-z'-]*(?:[\s,]|$)", text) else text


def _uncapitalised(text: str) -> str:
    return text[0].lower() + text[1:] if re.match(r"[A-Z][a-z]*\s", text) else text
