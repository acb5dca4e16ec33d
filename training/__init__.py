"""Fits the weights that ship in the package. See README.md."""
