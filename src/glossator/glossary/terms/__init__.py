"""Finds the terms that a glossary needs.

runs of words -> cue scores -> shortlist -> features, with the best passages' chances -> ranker
"""
