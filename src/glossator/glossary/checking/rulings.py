"""What a project has settled, in its glossary and in its review file."""

from collections.abc import Sequence

from glossator.english.spelling import key_of, keys_of
from glossator.glossary.existing import Existing
from glossator.glossary.results import Decision


class Rulings:
    def __init__(self, decisions: Sequence[Decision], existing: Existing | None) -> None:
        self._existing = existing
        self._rejected = {key for one in decisions if one.verdict == "reject" for key in keys_of(one.term)}
        self._explained = {key for one in decisions if one.definition or one.expansion for key in keys_of(one.term)}
        self._avoided = {term.lower() for one in decisions for term in one.avoid}
        self._preferred = {key_of(one.term): one.term for one in decisions if one.avoid}

    def excuses(self, text: str) -> bool:
        """Whether a term is rejected, or is reported as one to avoid."""
        return text.lower() in self._avoided or not self._rejected.isdisjoint(keys_of(text))

    def explains(self, acronym: str) -> bool:
        return key_of(acronym) in self._explained or bool(self._existing and self._existing.find(acronym))

    def spelling(self, text: str) -> str | None:
        """The one that the reviewer prefers for a term, or else the one that heads its entry."""
        listed = self._existing.find(text) if self._existing else None
        names = (name for name in (listed.names if listed else ()) if key_of(name) == key_of(text))
        return self._preferred.get(key_of(text)) or next(names, None)
