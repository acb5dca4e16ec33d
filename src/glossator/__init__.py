"""Glossator reads a body of text and says what its words mean there."""
