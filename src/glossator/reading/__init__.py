"""From a user's files, folders and texts to clean prose, in the form that `glossator.text.prose` describes."""

from glossator.reading.documents import read
from glossator.reading.finding import Texts, find_sources
from glossator.reading.small import read_terms, read_text
from glossator.reading.source import PassedOver, Remarks, Skipped, Source

__all__ = ["PassedOver", "Remarks", "Skipped", "Source", "Texts", "find_sources", "read", "read_terms", "read_text"]
