"""The form in which readers hand text to the tokeniser: UTF-8, with these marks and no other control characters.

A line feed stands wherever the source has one, so that line numbers carry over. It is only a space to the tokeniser.
"""

PARAGRAPH = "\x1e"
"""Ends a paragraph, list item or table cell, and any style."""
HEADING = "\x01"
"""Starts a paragraph that is a heading."""
TERM = "\x02"
"""Starts a paragraph that is the term of a definition list; its definition is the next paragraph that is no term."""
CODE = "\x03"
"""Stands before and after inline code."""
EMPHASIS = "\x04"
"""Stands before and after words in italics or bold, or marked as being defined."""

SIGNATURE = "Drafted by Glossator"
"""Stands near the top of a glossary of our own, which is no evidence for the next one and so is not read."""
