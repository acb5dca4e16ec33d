"""The explainer's features. To add some, put a module here with a function under `@CORPUS.group` or
`@LABELLED.group`, and refit."""

from importlib import import_module
from pkgutil import iter_modules

from glossator.explaining.evidence import CORPUS, LABELLED

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["CORPUS", "LABELLED"]
