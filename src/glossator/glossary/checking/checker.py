"""Runs every check."""

from collections.abc import Callable, Sequence

from glossator.corpus.view import Corpus
from glossator.glossary.checking import acronyms, terms, wording
from glossator.glossary.checking.baseline import Baseline
from glossator.glossary.checking.prose import Prose, from_here
from glossator.glossary.checking.results import Check, Finding
from glossator.glossary.checking.rulings import Rulings
from glossator.glossary.documents import Documents
from glossator.glossary.existing import Existing, Listed
from glossator.glossary.results import Entry, Glossary
from glossator.glossary.review import Review


def check(
    corpus: Corpus,
    documents: Documents,
    draft: Callable[[int], Glossary],
    top: int,
    review: Review | None,
    existing: Existing | None,
    baseline: Baseline | None,
    update: bool,
) -> Check:
    """`draft` gives the glossary of so many terms, after its review."""
    glossary = draft(top)
    findings = _findings(corpus, documents, glossary.entries, review, existing, leniently=False)
    if baseline and update:
        # Terms just below the cut go in too, or any edit could make a new finding of one.
        baseline.write(_findings(corpus, documents, draft(2 * top).entries, review, existing, leniently=True))
    new = baseline.new(findings) if baseline else findings
    return Check(tuple(new), len(findings) - len(new), glossary.notes)


def _findings(
    corpus: Corpus,
    documents: Documents,
    entries: Sequence[Entry],
    review: Review | None,
    existing: Existing | None,
    leniently: bool,
) -> list[Finding]:
    """In the order of their files and lines."""
    prose = Prose(corpus, documents, existing.path if existing else None)
    decisions = list(review.load().values()) if review else []
    rulings = Rulings(decisions, existing)
    findings = list(acronyms.unexpanded(prose, rulings))
    reported = {finding.term for finding in findings}
    findings += terms.undefined(prose, [one for one in entries if one.term not in reported], existing, leniently)
    findings += wording.spelt_otherwise(prose, rulings)
    findings += wording.avoided(prose, decisions)
    if existing:
        findings += terms.unused(prose, existing.entries, from_here(existing.path))
    if review and decisions:
        findings += terms.unused(prose, _own_entries(review, existing), from_here(review.path))
    return sorted(findings, key=lambda finding: (finding.file, finding.line, finding.kind, finding.term))


def _own_entries(review: Review, existing: Existing | None) -> list[Listed]:
    """Those that only the review file has."""
    lines = review.line_numbers()
    return [
        Listed((one.term, *one.synonyms), one.definition or "", lines[key])
        for key, one in review.load().items()
        if one.is_about_entry and one.verdict != "reject" and not (existing and existing.find(one.term))
    ]
