"""Turns documents into a model folder. `pipeline` runs the stages in order."""
