"""`glossary`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glossator.base.errors import InputError
from glossator.cli.build import inputs, warn_skipped
from glossator.cli.queries import add_no_encoder, add_top
from glossator.cli.terminal import printable, show, table, text, warn

if TYPE_CHECKING:
    from glossator.glossary.results import Entry
    from glossator.glossary.review import Review
    from glossator.model import Model

_FORMATS = ["markdown", "sphinx", "myst", "html", "csv", "json", "jsonl"]
_TOP = 200
_MATTERS = {
    "definition": ("--define", "TEXT", "give your own definition"),
    "expansion": ("--expand", "TEXT", "say what an acronym stands for"),
    "sense": ("--sense", "KEY", "choose a WordNet sense by its key, or none"),
}


def add_commands(commands: Any) -> None:
    summary = "find the terms that a newcomer needs, and draft their glossary"
    parser: ArgumentParser = commands.add_parser("glossary", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("sources", nargs="+", metavar="MODEL", help="a model; or documents, to do without keeping one")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write .md, .rst, .html, .csv or .json")
    parser.add_argument("--format", choices=_FORMATS, help="the format, whatever the extension")
    parser.add_argument("--json", dest="format", action="store_const", const="jsonl", help="print an entry a line")
    parser.add_argument("--force", action="store_true", help="replace FILE even if Glossator did not write it")
    add_top(parser, _TOP, "terms")
    add_no_encoder(parser)
    group = parser.add_argument_group("with documents")
    group.add_argument("--wordnet", metavar="PATH", help="a WordNet folder, a WN-LMF file or a wn lexicon")
    group.add_argument("--text-field", metavar="NAME", help="the field with the text in JSON Lines, CSV and Parquet")
    group = parser.add_argument_group(
        "reviewing", "Decisions can be repeated. Without an output, they are only recorded."
    )
    group.add_argument("--review", metavar="FILE", help="the file of decisions (NAME.review, beside MODEL)")
    group.add_argument("--accept", action="append", default=[], metavar="TERM", help="always list this term")
    group.add_argument("--reject", action="append", default=[], metavar="TERM", help="never list this term")
    for name, (flag, value, about) in _MATTERS.items():
        group.add_argument(flag, dest=name, action="append", nargs=2, default=[], metavar=("TERM", value), help=about)
    group.add_argument("--undo", action="append", default=[], metavar="TERM", help="withdraw the decisions on a term")
    parser.set_defaults(run=_glossary)


def _glossary(arguments: Namespace) -> None:
    from glossator.base.limits import check_count
    from glossator.glossary import formats

    # Whatever can be refused is refused before the long work.
    check_count(arguments.top, "top")
    output, review = arguments.output, _review(arguments)
    if output:
        if output.resolve() == review.path.resolve():
            raise InputError(f"{output} is the review file; choose another output path")
        formats.check_output(output, arguments.format, arguments.force)
    if _record(arguments, review) and not (output or arguments.format):
        return print(printable(f"Recorded in {review.path}"))
    if arguments.review and not review.path.exists():
        raise InputError(f"there is no review file {review.path}; check the path, or start one with --accept TERM")
    review.load()
    with _model(arguments) as model:
        glossary = model.glossary(top=arguments.top, review=review.path)
    for note in glossary.notes if glossary.entries else (*glossary.notes, "found no terms; give more text"):
        warn(note)
    if output:
        formats.write(glossary, output, arguments.format, force=arguments.force)
        print(printable(f"{output}: {len(glossary.entries):,} terms"), file=sys.stderr if arguments.format else None)
    elif arguments.format:
        sys.stdout.buffer.write(formats.render(glossary, arguments.format).encode(errors="replace"))
    else:
        show(*(part for entry in glossary.entries for part in _drawn(entry)))


def _review(arguments: Namespace) -> "Review":
    from glossator.glossary.review import Review

    first = inputs(arguments.sources)[0]
    if isinstance(first, Path) and not first.exists():
        raise InputError(f"there is no model or document at {first}; check the path")
    return Review(arguments.review) if arguments.review else Review.beside(first if isinstance(first, Path) else ".")


def _record(arguments: Namespace, review: "Review") -> bool:
    """Whether any decision was given."""
    for term in arguments.undo:
        if review.undo(term) is None:
            raise InputError(f"{review.path} has no decision on {term!r}; check the spelling")
    changes: list[tuple[str, dict[str, Any]]] = []
    changes += [
        (term, {"verdict": verdict}) for verdict in ("accept", "reject") for term in getattr(arguments, verdict)
    ]
    changes += [(term, {name: value}) for name in _MATTERS for term, value in getattr(arguments, name)]
    for term, change in changes:
        review.decide(term, **change)
    return bool(changes or arguments.undo)


@contextmanager
def _model(arguments: Namespace) -> Iterator["Model"]:
    """The given model, or one that is built from the given documents and lasts as long as the block."""
    from tempfile import TemporaryDirectory

    from glossator import api
    from glossator.base import store

    sources, encoder = inputs(arguments.sources), not arguments.no_encoder
    if models := [source for source in sources if isinstance(source, Path) and store.is_model(source)]:
        if len(sources) > 1 or arguments.wordnet or arguments.text_field:
            raise InputError(f"{models[0]} is a model; give it without documents, --wordnet or --text-field")
        yield api.load(models[0], encoder=encoder)
        return
    with TemporaryDirectory(prefix="glossator-", ignore_cleanup_errors=True) as folder:
        model = api.build(sources, folder, wordnet=arguments.wordnet, encoder=encoder, text_field=arguments.text_field)
        yield model
        warn_skipped(model)


def _drawn(entry: "Entry") -> list[Any]:
    from glossator.glossary.formats.parts import RELATED, facts, meaning

    rows = [*facts(entry), (RELATED, ", ".join(entry.related))]
    return [
        text((entry.term, "bold"), f" ({entry.expansion})" if entry.expansion else ""),
        *filter(None, [meaning(entry)]),
        table(["", ""], [(text((f"  {label.lower():12}", "dim")), value) for label, value in rows if value]),
        "",
    ]
