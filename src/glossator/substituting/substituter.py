"""The default substituter: a shortlist for each lemma, which each sentence then ranks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from glossator.base.memo import Memo
from glossator.base.progress import WORTH_A_BAR, track
from glossator.base.tables import Array, offsets_of
from glossator.corpus.space import unit
from glossator.english.inflection import cased
from glossator.grammar.surroundings import Surroundings
from glossator.grammar.target import Target
from glossator.grammar.uses import Parser, Use
from glossator.pretrained.encoder import Encoder, gloss_vectors, word_vectors
from glossator.ranking import Ranker
from glossator.senses.profiles import Profile, profiles
from glossator.substituting import context
from glossator.substituting.candidates import Head, Meanings, Pools
from glossator.substituting.pasting import Gap
from glossator.substituting.results import Column, Expansion, Substitute, Substitution
from glossator.substituting.shortlists import WIDTH, Shortlist, shortlists
from glossator.substituting.vocabulary import Vocabulary
from glossator.wordnet.morphology import Lemma

if TYPE_CHECKING:
    from glossator.substituting.language import Language

_BATCH, _LM_BATCH = 512, 128
_REMEMBERED = 12_000  # lemmas, at about 50 kB each

Ranked = list[tuple[str, str, float]]
"""Each substitute's text, lemma and score."""


@dataclass(frozen=True)
class Judged:
    """A batch of uses, whose evidence is padded to `WIDTH` rows for each."""

    lists: list[Shortlist]
    texts: list[list[str]]  # inflected
    evidence: dict[str, Array]

    def of(self, use: int) -> dict[str, Array]:
        rows = slice(use * WIDTH, use * WIDTH + len(self.texts[use]))
        return {name: values[rows] for name, values in self.evidence.items()}

    @cached_property
    def offsets(self) -> Array:
        """Where each use's candidates start, without the padding."""
        return offsets_of(list(map(len, self.texts)))


class Substituter:
    def __init__(self, parser: Parser, encoder: Encoder | None) -> None:
        self.parser, self.corpus, self.vocabulary = parser, parser.corpus, Vocabulary(parser)
        wordnet = self.corpus.wordnet
        self.meanings = Meanings(word_vectors(encoder, wordnet), gloss_vectors(encoder, wordnet)) if encoder else None
        self.variant = "" if encoder else "-plain"
        self._encoder = encoder
        self._shortlists = Memo[Lemma, Shortlist](lambda lemmas: self.shortlisted(self.heads(lemmas)), _REMEMBERED)
        self.language = lru_cache(2)(self._language)

    def substitute(self, targets: Sequence[Target], lm: bool | str, count: int) -> list[Substitution]:
        uses, results = self.parser.uses(targets), []
        for use, ranked in zip(uses, self.rank(uses, lm, count), strict=True):
            target = use.target
            gap = Gap(target.text[: target.start], target.text[target.end :])
            substitutes = tuple(Substitute(*fields, gap.filled(fields[0])) for fields in ranked)
            reason = None if ranked else f"neither the corpus nor WordNet has a substitute for {target.word!r}"
            fields = target.text, target.start, target.end, target.word, use.lemma, use.pos
            results.append(Substitution(*fields, substitutes, reason))
        return results

    def expand(self, text: str, lm: bool | str, count: int) -> Expansion:
        uses = self.parser.content(text)
        columns = [
            Column(use.target.word, use.target.start, use.target.end, tuple(Substitute(*fields) for fields in ranked))
            for use, ranked in zip(uses, self.rank(uses, lm, count), strict=True)
        ]
        return Expansion(text, tuple(columns))

    def rank(self, uses: Sequence[Use], lm: bool | str, count: int) -> Iterator[Ranked]:
        language = self.language(lm) if lm else None
        size = _LM_BATCH if language else _BATCH
        starts = range(0, len(uses), size)
        for start in track(starts, "Substituting", len(starts), WORTH_A_BAR):
            some = uses[start : start + size]
            judged, chances = self._chances(some, language)
            order = np.lexsort((-chances, np.arange(len(some)).repeat(np.diff(judged.offsets)))).tolist()
            scores, firsts = chances.astype(float).round(4).tolist(), judged.offsets.tolist()
            for use, own, texts, first in zip(some, judged.lists, judged.texts, firsts, strict=False):
                rows = order[first : first + len(texts)]
                yield self._dressed(use, ((texts[r - first], own.entries[r - first], scores[r]) for r in rows), count)

    def _chances(self, uses: Sequence[Use], language: "Language | None") -> tuple[Judged, Array]:
        ranker = default = Ranker.named(f"substitutes{self.variant}")
        lists = self._shortlists([(use.lemma, use.pos) for use in uses])
        if language:
            predicted, ranker = language.predict(uses), Ranker.named(f"substitutes{self.variant}-lm")
            judged = self.judge(uses, lists, list(map(language.proposals, uses, predicted)))
            found = [self.reconsider(judged, n, use, language, predicted[n], default) for n, use in enumerate(uses)]
            scores = np.concatenate([ranker.scores(own) if own else np.empty(0) for own in found])
        else:
            judged = self.judge(uses, lists)
            scores = ranker.scores(judged.evidence).reshape(-1, WIDTH)[
                np.arange(WIDTH) < np.diff(judged.offsets)[:, None]
            ]
        return judged, ranker.confidences(scores, judged.offsets) if len(scores) else scores

    def _dressed(self, use: Use, candidates: Iterable[tuple[str, int, float]], count: int) -> Ranked:
        """The first few that differ from each other and from the target, and that its article allows."""
        ranked: Ranked = []
        seen, like = {use.target.word.lower()}, self._usual(use)
        counted = use.pos == "n" and not use.inflection and use.before[0].lower() in ("a", "an")
        for text, entry, score in candidates:
            if text.lower() not in seen and (not counted or self.vocabulary.countable(text)):
                seen.add(text.lower())
                ranked.append((cased(text, like), self.vocabulary.lemma(entry), score))
                if len(ranked) == count:
                    break
        return ranked

    def _usual(self, use: Use) -> str:
        """The target, without the capitals of an acronym: a CPU is a processor, not a PROCESSOR."""
        word = use.target.word
        is_acronym = word.isupper() and self.parser.count(word) > self.parser.count(word.lower())
        if is_acronym and not any(near[0].isupper() and len(near[0]) > 1 for near in (use.before, use.after)):
            return word.capitalize() if use.before[0][0] == "<" else word.lower()
        return word

    def judge(self, uses: Sequence[Use], lists: list[Shortlist], proposals: Sequence[Array] = ()) -> Judged:
        around = Surroundings(self.parser, uses)

        # A sentence has a shortlist of its own if it is all that is known of the word, or if a model has read it.
        heads = {}
        for n, own in enumerate(lists):
            head = own.head
            if not head.vectors.any() and not len(head.profile.senses):
                vectors = unit(np.array([around.slots[n].sum(axis=0), around.topics[n].sum(axis=0)]))
                fitting = context.between(self.vocabulary, around.forms[n], head.pos)
                head = replace(head, vectors=vectors, proposed=fitting)
            if proposals:
                head = replace(head, proposed=proposals[n])
            if head is not own.head:
                heads[n] = head
        for n, own in zip(heads, self.shortlisted(list(heads.values())) if heads else (), strict=True):
            lists[n] = own

        texts, forms = self._inflected(uses, lists)
        columns = {
            **context.pair_evidence(self.vocabulary, around, forms),
            **context.vector_evidence(self.parser.vectors, around, lists),
            **context.sense_evidence(self.corpus, around, uses, lists),
            "repeated": (forms[:, :-1, :1] == np.where(around.forms < 0, -2, around.forms)[:, None]).any(axis=2),
        }
        fixed = np.concatenate([own.evidence for own in lists], axis=1)
        evidence = dict(zip(lists[0].names, fixed, strict=True))
        evidence |= {name: np.broadcast_to(values, (len(uses), WIDTH)).ravel() for name, values in columns.items()}
        return Judged(lists, texts, evidence)

    def reconsider(
        self, judged: Judged, n: int, use: Use, language: "Language", predicted: Array, default: Ranker
    ) -> dict[str, Array]:
        """The evidence of `--lm` for the nth use; nothing if it has no candidates."""
        own, lemmas = judged.of(n), list(map(self.vocabulary.lemma, judged.lists[n].entries))
        return language.evidence(use, predicted, lemmas, judged.texts[n], own, default.scores(own)) if lemmas else {}

    def heads(self, lemmas: Sequence[Lemma]) -> list[Head]:
        found = profiles(self.parser.vectors, lemmas)
        return [self.head(lemma, profile) for lemma, profile in zip(lemmas, found, strict=True)]

    def head(self, lemma: Lemma, own: Profile) -> Head:
        """A word that the corpus lacks takes the vectors of its senses; one that it uses in its own way loses them."""
        own = own.without_senses() if own.is_foreign else own
        vectors = own.vectors if own.vectors.any() else unit(self.corpus.wordnet.sense_prior[own.senses] @ own.centres)
        return Head(*lemma, own, vectors)

    def shortlisted(self, heads: Sequence[Head]) -> list[Shortlist]:
        pools = Pools(self.vocabulary, self.meanings, heads)
        evidence = pools.evidence()
        return shortlists(pools, evidence, Ranker.named(f"shortlist{self.variant}").scores(evidence))

    def _inflected(self, uses: Sequence[Use], lists: Sequence[Shortlist]) -> tuple[list[list[str]], Array]:
        """Each candidate's text, and the forms of its first and last word; the target's forms come last."""
        texts, forms = [], np.full((len(uses), WIDTH + 1, 2), -1)
        for use, own, row in zip(uses, lists, forms, strict=True):
            if use.inflection not in own.inflected:
                found = [self.vocabulary.inflected(entry, use.pos, use.inflection) for entry in own.entries]
                own.inflected[use.inflection] = [f[0] for f in found], np.array([f[1:] for f in found]).reshape(-1, 2)
            written, numbers = own.inflected[use.inflection]
            row[: len(numbers)], row[-1] = numbers, self.vocabulary.ends(use.target.word.lower())
            texts.append(written)
        return texts, forms

    def _language(self, name: bool | str) -> "Language":
        from glossator.substituting.language import Language

        return Language(name, self.parser, self._encoder)
