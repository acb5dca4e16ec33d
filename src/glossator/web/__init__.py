"""The explorer: a JSON API over a model, and the pages that use it."""
