"""The second paper's method, behind the interface of the default substituter."""

from collections.abc import Sequence

from glossator.grammar.target import Target
from glossator.grammar.uses import Parser
from glossator.papers.sre import Expander
from glossator.substituting.pasting import Gap
from glossator.substituting.results import Column, Expansion, Substitute, Substitution


class PaperSubstituter:
    """Its substitutes are as the corpus has them: it neither inflects nor tells parts of speech."""

    def __init__(self, parser: Parser) -> None:
        self._parser, self._expander = parser, Expander(parser.corpus)
        self._english = parser.corpus.facts["english"]

    def substitute(self, targets: Sequence[Target], _lm: object, count: int) -> list[Substitution]:
        results = []
        for target in targets:
            text, start, end = target.text, target.start, target.end
            gap = Gap(text[:start], text[end:], self._english)
            substitutes = tuple(
                Substitute(unit, self._lemma(unit, target.pos), round(strength, 4), gap.filled(unit))
                for unit, strength in self._expander.expand(text, start, end)[:count]
            )
            reason = None if substitutes else f"{target.word!r} is no unit of the corpus, or has no confirmed synonym"
            lemma = self._lemma(target.word, target.pos)
            results.append(Substitution(text, start, end, target.word, lemma, target.pos, substitutes, reason))
        return results

    def expand(self, text: str, _lm: object, count: int) -> Expansion:
        columns = []
        for start, end in self._expander.segment(text):
            found = self._expander.expand(text, start, end)[:count]
            substitutes = tuple(Substitute(unit, self._lemma(unit), round(strength, 4)) for unit, strength in found)
            columns.append(Column(text[start:end], start, end, substitutes))
        return Expansion(text, tuple(columns))

    def _lemma(self, unit: str, pos: str | None = None) -> str:
        lemmas = self._parser.tagger.lemmas(unit) if self._english else []
        return next((lemma for lemma, own in lemmas if pos in (None, own)), unit)
