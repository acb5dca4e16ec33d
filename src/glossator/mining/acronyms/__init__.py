"""What acronyms stand for: short forms -> sites beside them -> candidate long forms -> statements -> meanings."""

from glossator.mining.acronyms.meanings import Pair, acronym, expansion, long_forms, main_of, stated
from glossator.mining.acronyms.statements import Statement

__all__ = ["Pair", "Statement", "acronym", "expansion", "long_forms", "main_of", "stated"]
