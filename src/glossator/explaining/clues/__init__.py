"""A clue is a WordNet word that points to a term's meaning, and votes for that word's synsets.

To add a source of clues, put a module here with one function under `@source(...)`, and refit.
"""

from importlib import import_module
from pkgutil import iter_modules

from glossator.explaining.clues.sources import DECLARED

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

SOURCES = sorted(DECLARED, key=lambda source: source.name)
