"""Drafts a glossary: finds the terms that a newcomer needs, describes them, and applies a review."""
