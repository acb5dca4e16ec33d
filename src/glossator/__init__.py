"""Glossator reads a body of text and says what its words mean there."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from glossator.base.errors import GlossatorError, InputError, ModelError, ResourceError
from glossator.base.progress import reporting

if TYPE_CHECKING:
    from glossator.api import build, find_phrases, load, update
    from glossator.base.settings import Settings
    from glossator.explaining.results import Question
    from glossator.glossary.existing import Existing
    from glossator.glossary.review import Review
    from glossator.grammar.target import Target
    from glossator.model import Model
    from glossator.papers.settings import NetworkSettings
    from glossator.reading import Texts
    from glossator.results.frames import to_frame
    from glossator.writing.writer import Writer

__all__ = [
    "Existing",
    "GlossatorError",
    "InputError",
    "Model",
    "ModelError",
    "NetworkSettings",
    "Question",
    "ResourceError",
    "Review",
    "Settings",
    "Target",
    "Texts",
    "Writer",
    "build",
    "find_phrases",
    "load",
    "reporting",
    "to_frame",
    "update",
]

# Imported on first use, so that `glossator --help` need not wait for numpy.
_HOMES = {
    "Existing": "glossary.existing",
    "Model": "model",
    "NetworkSettings": "papers.settings",
    "Question": "explaining.results",
    "Review": "glossary.review",
    "Settings": "base.settings",
    "Target": "grammar.target",
    "Texts": "reading",
    "Writer": "writing.writer",
    "build": "api",
    "find_phrases": "api",
    "load": "api",
    "to_frame": "results.frames",
    "update": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'glossator' has no attribute {name!r}")
    return getattr(import_module(f"glossator.{_HOMES[name]}"), name)
