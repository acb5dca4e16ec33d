"""Writes what a model has learnt in the formats of search engines, wordnets and vector libraries."""
