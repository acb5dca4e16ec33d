"""Features from a masked language model, for `--lm`.

A bare gap invites any word that fits. So the model sees the target too: in a copy of the sentence in front of the one
with the gap, and in "target (or gap)". What it predicts at the visible target is a third view.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from glossator.base.tables import Array, top
from glossator.corpus.space import unit
from glossator.english.inflection import cased
from glossator.grammar.uses import Parser, Use
from glossator.pretrained.masked import MaskedModel
from glossator.ranking import Columns, FeatureSet
from glossator.substituting.batches import SubstituteBatch
from glossator.substituting.pasting import excerpt

_WORDS = 14  # kept on each side
_PROPOSALS, _CONSIDERED = 12, 50
_FLOOR, _CEILING, _SPLIT = -15, 3, -6  # log-probabilities against the best candidate's
_VIEWS = ("restated", "visible", "alternative")


class Predictor:
    def __init__(self, model: MaskedModel, parser: Parser) -> None:
        self.model, self.parser = model, parser
        self._centre = model.embeddings.mean(axis=0)
        self.pieces = lru_cache(1 << 16)(lambda text: model.pieces(text) or [0])
        self.vector = lru_cache(1 << 14)(self._vector)

    def predict(self, uses: Sequence[Use]) -> "Predictions":
        # Something stands in front of a first word too, so that its token is one with a space.
        sentences = [(before or "- ", *rest) for before, *rest in (excerpt(use, _WORDS) for use in uses)]
        alternatives = self.model.fill([(f"{before}{word} (or ", ")" + after) for before, word, after in sentences])
        restated = self.model.restate([(before, word, after) for before, word, after in sentences])
        return Predictions(self, np.concatenate([restated, alternatives[:, None]], axis=1))

    def _vector(self, text: str) -> Array:
        return unit(self.model.embeddings[self.pieces(text)].mean(axis=0) - self._centre)


@dataclass(frozen=True)
class Predictions:
    predictor: Predictor
    logs: Array  # of probabilities: uses by views by tokens

    def proposals(self, uses: Sequence[Use]) -> list[Array]:
        """For each use, the WordNet words that the model likes best."""
        return [self._proposed(place, use) for place, use in enumerate(uses)]

    def _proposed(self, place: int, use: Use) -> Array:
        predictor, parser = self.predictor, self.predictor.parser
        restated, _, alternative = self.logs[place]
        found: dict[str, None] = {}
        for token in top(restated + alternative, _CONSIDERED).tolist():
            word = predictor.model.word_of(token)
            if word.isalpha() and predictor.pieces(word) == [token]:
                found |= dict.fromkeys([lemma for lemma, pos in parser.tagger.lemmas(word) if pos == use.pos][:1])
        found.pop(use.lemma, None)
        return np.array([parser.corpus.wordnet.words.find(lemma) for lemma in found][:_PROPOSALS], np.int64)


LM_FEATURES = FeatureSet[tuple[Predictions, SubstituteBatch]]()


@LM_FEATURES.group
def _lm(asked: tuple[Predictions, SubstituteBatch]) -> Columns:
    predictions, batch = asked
    predictor, owners = predictions.predictor, batch.owners
    words = [use.target.word for use in batch.uses]
    found = zip(batch.texts, batch.lemmas, owners.tolist(), strict=True)
    texts = [cased(text or lemma, words[owner]) for text, lemma, owner in found]
    pieces = list(map(predictor.pieces, texts))
    is_whole = np.array([len(own) == 1 for own in pieces], bool)
    yield "whole", is_whole

    firsts = predictions.logs[owners, :, np.array([own[0] for own in pieces], int)]
    targets = predictions.logs[np.arange(len(words)), :, [predictor.pieces(word)[0] for word in words]]
    for view, logs, target in zip(_VIEWS, firsts.T, targets.T, strict=True):
        best = batch.max(np.where(is_whole, logs, _FLOOR))[owners]
        gaps = (logs - best).clip(_FLOOR, _CEILING)
        yield view, np.where(is_whole, gaps, _SPLIT)
        yield f"{view} start", gaps * ~is_whole
        yield f"{view} best", best
        yield f"{view} own", target[owners]
    lemmas = [use.lemma for use in batch.uses]
    for name, own, others in ("form", words, texts), ("lemma", lemmas, batch.lemmas):
        pairs = zip(owners.tolist(), others, strict=True)
        likeness = np.array([predictor.vector(own[owner]) @ predictor.vector(other) for owner, other in pairs])
        yield f"{name} likeness", likeness
        yield f"{name} likeness gap", batch.gap(likeness)
