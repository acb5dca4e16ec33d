"""Checks documents against their glossary and their review file. Each module finds one or two kinds of fault."""
