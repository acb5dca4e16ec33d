"""The small words by which a text ties a term to its meaning or to its other names."""

ARTICLES = ("a", "an", "the")
QUOTES = ('"', "'", "`", "*", "«", "»")
DASHES = (":", "-", "--", "–", "—", "=", "::")
COPULAS = ("is", "are", "was", "were")
NAMING = ("called", "termed", "named", "dubbed")
DEFINING_VERBS = ("means", "refers", "refer", "denotes", "describes", "represents", "occurs", "involves", "consists")
POINTERS = ("this", "these", "such", "it", "they", "its", "their")
"""They point back to an earlier sentence. The first three can do so from anywhere in theirs."""
