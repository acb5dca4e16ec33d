"""What is read from a project's own glossary."""

import re
from dataclasses import dataclass

from glossator.base.limits import LONGEST_TERM
from glossator.text.clean import clean, one_line

_ASIDE = re.compile(r"\s+[(\[]([^()\[\]]*)[)\]]")
_ALSO = re.compile(r"^(?:also|or|aka|a\.k\.a\.|formerly)(?: called| known as)?:? ", re.I)
_BETWEEN_NAMES = re.compile(r"[,;] | / | or ")
_ROLES = {
    "term": "term terms word headword name entry concept phrase keyword english en source",
    "definition": "definition definitions description meaning explanation gloss",
    "acronym": "acronym abbreviation",
    "expansion": "expansion",
    "variants": "variants synonyms synonym aliases alias",
}
TERM_HEADERS = (*_ROLES["term"].split(), *_ROLES["acronym"].split())


@dataclass(frozen=True)
class Listed:
    """An entry."""

    names: tuple[str, ...]
    """The head word first."""
    definition: str
    line: int


@dataclass(frozen=True)
class Convention:
    """How the entries are marked up."""

    format: str
    """A name in `formats.FORMATS`."""
    style: str = ""
    mark: str = ""
    """The style's own characters: a heading's marks, a fence, an indent, a bullet or a separator."""
    columns: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    """What each column holds, if that is known."""


def names_in(*heads: str) -> tuple[str, ...]:
    """ "Write-ahead log (WAL)" has two names, as "tuple, row" has. "Class (archaic)" has one."""
    names = []
    for head in map(one_line, map(clean, heads)):
        main = _ASIDE.sub("", head).rstrip(": ")
        names += [main, *_BETWEEN_NAMES.split(main)] if ", " not in main else _BETWEEN_NAMES.split(main)
        for aside in _ASIDE.findall(head):
            if _ALSO.match(aside) or _is_acronym(aside) or _is_acronym(main):
                names += _BETWEEN_NAMES.split(_ALSO.sub("", aside))
    usable = (name.strip() for name in names if len(name) <= LONGEST_TERM and any(map(str.isalnum, name)))
    return tuple(dict.fromkeys(usable))


def roles_of(columns: list[str], term: int) -> tuple[str, ...]:
    """Without a column that is headed as such, the definition is the one after the term."""
    known = {header: role for role, headers in _ROLES.items() if role != "term" for header in headers.split()}
    roles = [known.get(clean(column).strip().casefold(), "") for column in columns]
    roles[term] = "term"
    if "definition" not in roles and roles[term + 1 : term + 2] == [""]:
        roles[term + 1] = "definition"
    return tuple(roles)


def listed_in_row(cells: list[str], roles: tuple[str, ...], line: int) -> Listed:
    row = dict(zip(roles, cells, strict=False))
    heads = [row.get(role, "") for role in ("term", "acronym", "expansion", "variants")]
    return Listed(names_in(*heads) if heads[0].strip() else (), one_line(row.get("definition", "")), line)


def _is_acronym(text: str) -> bool:
    return " " not in text and sum(map(str.isupper, text)) > 1
