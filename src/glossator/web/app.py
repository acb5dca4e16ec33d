"""Puts the API, the pages and the guards together."""

import mimetypes
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from glossator import GlossatorError, InputError, Model, Review, Writer
from glossator.glossary.review import ConflictError
from glossator.web import api, reviewing
from glossator.web.guard import LARGEST_REQUEST, TOO_LARGE, Guard, refusal

_STATIC = Path(__file__).parent / "static"
_VIEWS = ("/", "/term", "/sentence", "/glossary", "/reference")


def create_app(
    model: Model,
    *,
    review: Review | None = None,
    hosts: Iterable[str] = (),
    lm: bool = False,
    writer: Writer | None = None,
) -> ASGIApp:
    """The explorer as an ASGI application. It answers to loopback's names and to `hosts`."""
    review = review or Review.beside(model.path)
    app = FastAPI(
        title="Glossator",
        version=version("glossator"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's two reference pages load their scripts from other sites
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=LARGEST_REQUEST,  # for a body that does not declare its length to the guard
        exception_handlers=dict.fromkeys([GlossatorError, OSError, RequestValidationError, HTTPException], _explain),
    )
    routers = (
        api.explaining(model, lm),
        api.reading(model, lm),
        api.browsing(model, review, writer is not None),
        reviewing.routes(model, review, writer),
    )
    for router in routers:
        app.include_router(router, prefix="/api")
    for view in _VIEWS:
        app.add_route(view, lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse for a module
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, hosts)


async def _explain(_: Request, error: Exception) -> Response:
    """Every error is an object with the field `error`."""
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        if fault["type"] in ("json_invalid", "model_attributes_type") and fault["loc"][1:2] != ("items",):
            return refusal("the body is no JSON object; send one, with Content-Type: application/json", 422)
        return refusal(f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg']}", 422)
    if isinstance(error, ConflictError):
        return refusal(str(error), 409, matter=error.matter, current=error.current.to_dict())
    if isinstance(error, HTTPException):
        status = error.status_code
        return refusal(TOO_LARGE if status == 413 else f"{error.detail}; /reference describes the API", status)
    return refusal(str(error), 422 if isinstance(error, InputError) else 503)
