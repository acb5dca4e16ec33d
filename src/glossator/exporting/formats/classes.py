"""PostgreSQL rewrites documents and queries alike, so it can take only classes of terms that all find one another."""

from collections.abc import Callable, Sequence

from glossator.exporting.formats.draft import Draft
from glossator.synonyms.results import Rule

_STOPPED = (
    "a about above after again against all am an and any are as at be because been before being below between both but "
    "by can did do does doing don down during each few for from further had has have having he her here hers herself "
    "him himself his how i if in into is it its itself just me more most my myself no nor not now of off on once only "
    "or other our ours ourselves out over own s same she should so some such t than that the their theirs them "
    "themselves then there these they this those through to too under until up very was we were what when where which "
    "while who whom why will with you your yours yourself yourselves"
)
STOP_WORDS = frozenset(_STOPPED.split())
"""Those of PostgreSQL's `english_stem`."""


def classes(rules: Sequence[Rule], fits: Callable[[str], bool], unfit: str, draft: Draft) -> list[list[str]]:
    """The terms, in lower case, that mutual rules join. The rules are counted in `draft`, as written or as omitted."""
    homes: dict[str, list[str]] = {}
    for rule in rules:
        terms, name = (rule.synonym.lower(), rule.term.lower()), f"{rule.term} / {rule.synonym}"
        if not rule.mutual:
            draft.omitted["left out because PostgreSQL has no one-way rules"].append(name)
        elif not all(map(fits, terms)):
            draft.omitted[unfit].append(name)
        else:
            draft.count += 1
            joined = list(dict.fromkeys(member for term in terms for member in homes.get(term, [term])))
            homes.update(dict.fromkeys(joined, joined))
    return [members for term, members in homes.items() if term == members[0]]
