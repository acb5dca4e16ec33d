"""Finds the terms that a search engine may take for one another. Each module finds one or two kinds of rule."""
