"""The API's routes for the glossary and its review."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Annotated

import xxhash
from fastapi import APIRouter, Query, Response

from glossator import GlossatorError, InputError, Model, Review, Writer
from glossator.glossary import formats
from glossator.glossary.results import Decision, Glossary
from glossator.results import Definition, Result
from glossator.web import queries
from glossator.web.queries import Many


@dataclass(frozen=True)
class FileFormat(Result):
    name: str
    title: str
    extension: str


def file_formats() -> tuple[FileFormat, ...]:
    return tuple(FileFormat(name, format.title, format.extension) for name, format in formats.FORMATS.items())


def review_id(review: Review) -> str:
    """Tells the file from another project's, which may be served at the same address next, without giving its path."""
    return xxhash.xxh3_64_hexdigest(bytes(review.path.resolve()))


def routes(model: Model, review: Review, writer: Writer | None) -> APIRouter:
    api = APIRouter(tags=["The glossary"])

    def drafted(top: int, rejected: bool = False, reviewed: bool = False) -> Glossary:
        return model.glossary(top=top, review=review.path, rejected=rejected, reviewed=reviewed)

    def attachment(glossary: Glossary, how: queries.Saving) -> Response:
        text = formats.render(glossary, how.format, draft=how.draft, base_url=how.base_url, documents=model.documents)
        headers = {"Content-Disposition": "attachment"}
        return Response(text.encode(errors="replace"), headers=headers, media_type="application/octet-stream")

    @api.get("/glossary")
    def glossary(top: Many = 200, rejected: bool = False, reviewed: bool = False) -> Glossary:
        """The terms that a newcomer needs most, with the review file's decisions applied."""
        return drafted(top, rejected, reviewed)

    @api.get("/glossary/file", response_class=Response)
    def glossary_file(query: Annotated[queries.Saving, Query()]) -> Response:
        """The glossary as a file to save, in one of the formats that /about lists."""
        return attachment(drafted(query.top, reviewed=query.reviewed), query)

    @api.post("/glossary/file", response_class=Response)
    def listed_file(query: queries.SaveListed) -> Response:
        """The same with only these terms and the first sense of each, as the explorer shows them."""
        return attachment(_as_listed(drafted(query.top, reviewed=query.reviewed), set(query.terms)), query)

    @api.post("/write_definition")
    def write_definition(query: queries.Named) -> Definition | None:
        """The writer's draft for a term, or null if it gives none that the passages support."""
        if writer is None:
            raise InputError("the server has no writer; start it with --writer URL")
        return model.write_definition(query.term, writer)

    @api.get("/review")
    def decisions() -> list[Decision]:
        """Every decision in the review file."""
        return list(review.load().values())

    @api.post("/review")
    def decide(query: queries.Decide) -> Decision:
        """Add to what is decided about a term, and give all of it. An empty string withdraws that one matter."""
        if query.file not in (None, review_id(review)):
            raise GlossatorError("the server now has another review file; start it again with the earlier one")
        return review.decide(**query.model_dump(exclude={"file"}))

    @api.delete("/review")
    def undo(term: str) -> Decision | None:
        """Withdraw all that is decided about a term, and give it."""
        return review.undo(term)

    return api


def _as_listed(glossary: Glossary, terms: Set[str]) -> Glossary:
    def listed(links: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(term for term in links if term in terms)

    entries = (
        replace(entry, senses=entry.senses[:1], related=listed(entry.related), broader=listed(entry.broader))
        for entry in glossary.entries
        if entry.term in terms
    )
    return replace(glossary, entries=tuple(entries))
