"""Terms that the glossary lacks, and entries that the text has dropped."""

from collections.abc import Iterator, Sequence

from glossator.corpus.lookup import find
from glossator.english.frequencies import rate_of
from glossator.glossary.checking.acronyms import is_familiar
from glossator.glossary.checking.prose import Prose
from glossator.glossary.checking.results import Finding
from glossator.glossary.existing import Existing, Listed
from glossator.glossary.mentions import Mentions
from glossator.glossary.results import Entry

_NEEDED, _NEEDED_IF_LISTED, _NEARLY = 0.2, 0.3, 0.1  # scores
_EVERYDAY = 2e-5  # a rate in general English
_FEWEST_USES = 3


def undefined(prose: Prose, entries: Sequence[Entry], existing: Existing | None, leniently: bool) -> Iterator[Finding]:
    for entry in entries:
        is_accepted = entry.verdict == "accept"
        if _is_defined(entry, existing) or not (
            is_accepted or (entry.score >= _NEARLY if leniently else _is_needed(entry))
        ):
            continue
        uses = prose.uses(entry.term)
        is_command = entry.term.islower() and 2 * len(prose.outside_code(uses)) < len(uses)
        if not len(uses) or (not is_accepted and (len(uses) < _FEWEST_USES or is_command)):
            continue
        message = f"{entry.term!r} is used {len(uses):,} time{'s' * (len(uses) != 1)}, and is not in the glossary"
        definition = entry.definition
        if definition and definition.file:
            file, line = prose.file(definition.file), definition.line
            yield Finding("undefined", entry.term, f"{message}; this line may define it", file, line)
        else:
            [first] = prose.places(uses[:1])
            yield Finding("undefined", entry.term, message, first.file, first.line)


def _is_needed(entry: Entry) -> bool:
    """A finding costs a writer's time, so a word that a dictionary has must be one that the text defines."""
    if entry.term.isupper() and (is_familiar(entry.term) or not entry.is_explained):  # `unexpanded` judges those
        return False
    origin = entry.definition.origin if entry.definition and entry.definition.is_sure else None
    if entry.status == "unknown" and rate_of(entry.term.lower()) < _EVERYDAY:
        return entry.score >= _NEEDED
    return entry.score >= _NEEDED_IF_LISTED and origin == "corpus"


def _is_defined(entry: Entry, existing: Existing | None) -> bool:
    """Without a glossary of the project's own, it is the page that `glossary --reviewed` writes."""
    if entry.own_definition or (entry.decision and entry.decision.expansion and entry.expansion):
        return True
    if existing:
        return existing.find(*entry.names) is not None
    return entry.verdict == "accept" and entry.is_explained


def unused(prose: Prose, listed: Sequence[Listed], file: str) -> Iterator[Finding]:
    """An entry that another one's definition relies on is in use."""
    relied_on = _relied_on(listed)
    for entry in listed:
        if entry not in relied_on and not any(_is_used(prose, name) for name in entry.names):
            term = entry.names[0]
            yield Finding("unused", term, f"{term!r} has an entry, but the text does not use it", file, entry.line)


def _is_used(prose: Prose, name: str) -> bool:
    return bool(len(prose.uses(name)) or len(prose.outside_glossary(find(prose.corpus, name).positions)))


def _relied_on(listed: Sequence[Listed]) -> set[Listed]:
    by_term = {entry.names[0]: entry for entry in listed}
    mentions = Mentions(Entry(term, "word", entry.names[1:]) for term, entry in by_term.items())
    return {by_term[term] for one in listed for term in mentions.within(one.definition) if term != one.names[0]}
