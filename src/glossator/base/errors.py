"""Errors that a caller can act on. Each message is one line: the cause, then the remedy."""

import importlib
from types import ModuleType


class GlossatorError(Exception):
    """Base of every error that Glossator raises on purpose."""


class InputError(GlossatorError):
    """A corpus, a query or an option cannot be used as given."""


class ModelError(GlossatorError):
    """A model folder is missing, damaged, busy or of a newer format."""


class ResourceError(GlossatorError):
    """WordNet, a pretrained model or an optional package cannot be had."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of the package's extras."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ResourceError(
            f"{module} is not installed; in Glossator's source folder, run: pip install '.[{extra}]'"
        ) from error
