"""Definitions that a language model drafts from a corpus's passages: request -> prompt -> reply -> checked draft."""
