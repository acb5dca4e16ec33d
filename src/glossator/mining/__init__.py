"""Finds what a corpus says outright about its terms: definitions, and what acronyms stand for."""
