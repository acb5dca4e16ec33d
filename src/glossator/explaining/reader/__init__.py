"""Reads a definition, and ranks the synsets that the thing defined may be a kind of. It needs nothing of the corpus."""
