"""Plumbing that knows nothing of language: errors, flat arrays, compiled loops, atomic files, processes."""
