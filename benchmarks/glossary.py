"""Check a glossary as a writer would: against the PostgreSQL manual's own, drafted without sight of it.

MANUAL is the manual's HTML folder, such as usr/share/doc/postgresql-doc-15/html of Debian's postgresql-doc-15.
"""

import argparse
import re
import tempfile
from pathlib import Path

import lxml.html

import glossator
from glossator.english.spelling import key_of

PAGES = ("glossary.html", "acronyms.html")


def listed(page: Path) -> dict[str, str]:
    """A page's terms, less qualifiers in brackets, each with the text below it."""
    terms = lxml.html.parse(page).xpath("//dt")
    return {re.sub(r" \(.*", "", text_of(term)): text_of(term.getnext()) for term in terms}


def text_of(element: lxml.html.HtmlElement) -> str:
    return " ".join(element.text_content().split())


def agrees(ours: str, theirs: str) -> bool:
    """Their text opens with our expansion, apart from case, hyphens and a plural."""
    return key_of(theirs).startswith(key_of(ours).removesuffix("s"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manual", type=Path, metavar="MANUAL")
    parser.add_argument("--top", type=int, default=500)
    parser.add_argument("--no-encoder", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="list the terms missed and the expansions that differ")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        documents = [path for path in sorted(args.manual.glob("*.html")) if path.name not in PAGES]
        model = glossator.build(documents, folder, encoder=not args.no_encoder)
        entries = model.glossary(top=args.top, review=False).entries
        ours = {
            key_of(name): entry
            for entry in reversed(entries)
            for name in filter(None, (entry.term, entry.acronym, entry.expansion, *entry.variants))
        }
        for page in PAGES:
            uses = {term: model.concordance(term, top=1).uses for term in listed(args.manual / page)}
            for least in (1, 10):
                wanted = [term for term in uses if uses[term] >= least]
                missed = [term for term in wanted if key_of(term) not in ours]
                found = len(wanted) - len(missed)
                print(f"{page}: {found} of the {len(wanted)} terms with {least} or more uses are in the top {args.top}")
            if args.verbose:
                print("  missed:", ", ".join(missed))

    pairs = {}
    for term, theirs in listed(args.manual / PAGES[1]).items():
        if (entry := ours.get(key_of(term))) and (expansion := entry.term if entry.acronym else entry.expansion):
            pairs[term] = expansion, theirs
    differing = {term: pair for term, pair in pairs.items() if not agrees(*pair)}
    print(f"expansions: {len(pairs) - len(differing)} of the {len(pairs)} that we give agree")
    for term, (expansion, theirs) in differing.items() if args.verbose else ():
        print(f"  {term}: {expansion!r}, and not {theirs[:80]!r}")


if __name__ == "__main__":
    main()
