"""The WordNet sense that a word has in its sentence."""
