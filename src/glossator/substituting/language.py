"""Evidence from a masked language model, for `--lm`.

A bare gap invites any word that fits. So the model sees the target too: in a copy of the sentence in front of the one
with the gap, and in "target (or gap)". What it predicts at the visible target is a third opinion.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from glossator.base.tables import Array, top
from glossator.corpus.space import unit
from glossator.english.inflection import cased
from glossator.grammar.uses import Parser, Use
from glossator.pretrained.encoder import Encoder
from glossator.pretrained.masked import DEFAULT, MaskedModel

_WORDS = 14  # kept on each side
_PROPOSALS, _CONSIDERED = 12, 50
_FLOOR = -15  # log-probability against the best candidate's
_REREAD = 12  # candidates that the encoder reads in place
_OPINIONS = ("restated", "visible", "alternative")
_LOOSE = re.compile(r" (?=[,.;:?!)]|n't|'(?:s|re|ve|ll|d|m)\b)|(?<=\() ")  # spaces that a tokeniser left
_KEPT = (
    "form frequency",
    "frequency",
    "synonym here",
    "pos n",
    "pos v",
    "pos a",
    "head senses",
    "same start",
    "spaced",
)
"""The default evidence that is weighed again beside the model's."""


class Language:
    def __init__(self, name: bool | str, parser: Parser, encoder: Encoder | None) -> None:
        self._model = MaskedModel(name if isinstance(name, str) else DEFAULT, rough=True)
        self._parser, self._encoder = parser, encoder
        self._centre = self._model.embeddings.mean(axis=0)
        self._pieces = lru_cache(1 << 16)(lambda text: self._model.pieces(text) or [0])

    def predict(self, uses: Sequence[Use]) -> Array:
        """Log-probabilities: uses by opinions by tokens."""
        sentences = list(map(_sentence, uses))
        alternatives = self._model.fill([(f"{before}{word} (or ", ")" + after) for before, word, after in sentences])
        return np.concatenate([self._model.restate(sentences), alternatives[:, None]], axis=1)

    def proposals(self, use: Use, predicted: Array) -> Array:
        """The WordNet words that the model likes best."""
        found: dict[str, None] = {}
        for token in top(predicted[0] + predicted[2], _CONSIDERED).tolist():
            word = self._model.word_of(token)
            if word.isalpha() and self._pieces(word) == [token]:
                found |= dict.fromkeys([lemma for lemma, pos in self._parser.tagger.lemmas(word) if pos == use.pos][:1])
        found.pop(use.lemma, None)
        return np.array([self._parser.corpus.wordnet.words.find(lemma) for lemma in found][:_PROPOSALS], np.int64)

    def evidence(
        self, use: Use, predicted: Array, lemmas: list[str], texts: list[str], default: dict[str, Array], scores: Array
    ) -> dict[str, Array]:
        """For one use. `default` and `scores` are the evidence and the verdict of the default ranker."""
        word = use.target.word
        texts = [cased(text, word) for text in texts]
        pieces = list(map(self._pieces, texts))
        whole = np.array([len(own) == 1 for own in pieces])
        columns = {name: default[name] for name in _KEPT}
        columns |= {"default": scores, "default gap": scores - scores.max(), "whole": whole}
        firsts = predicted[:, [own[0] for own in pieces]]
        best = firsts[:, whole if whole.any() else ~whole].max(axis=1, keepdims=True)
        gaps = (firsts - best).clip(_FLOOR, 3)
        for name, gap, level, own in zip(_OPINIONS, gaps, best, predicted[:, self._pieces(word)[0]], strict=True):
            columns |= {name: np.where(whole, gap, -6), f"{name} start": gap * ~whole}
            columns |= {f"{name} best": level.repeat(len(texts)), f"{name} own": own.repeat(len(texts))}
        for name, words in ("form", [word, *texts]), ("lemma", [use.lemma, *lemmas]):
            vectors = unit(
                np.array([self._model.embeddings[self._pieces(w)].mean(axis=0) for w in words]) - self._centre
            )
            columns[f"{name} likeness"] = vectors[1:] @ vectors[0]
        if self._encoder:
            columns |= self._reread(self._encoder, use, texts, scores + 0.4 * columns["restated"])
        return columns

    def _reread(self, encoder: Encoder, use: Use, texts: list[str], promise: Array) -> dict[str, Array]:
        """How little the likeliest candidates change the encoder's reading of the sentence, and of the word."""
        before, word, after = _sentence(use)
        read, changes = top(promise, _REREAD), np.zeros((3, len(texts)))
        words = [word, *(texts[n] for n in read)]
        spans = [(len(before), len(before + own)) for own in words]
        for row, vectors in enumerate(encoder.encode_spans([before + own + after for own in words], spans)):
            change = np.log(1.0001 - (vectors[1:] @ vectors[0]).clip(max=1))
            changes[row, read] = change - change.mean()
        changes[2, read] = 1
        return dict(zip(("sentence change", "word change", "reread"), changes, strict=True))


def _sentence(use: Use) -> tuple[str, str, str]:
    """Something stands in front of a first word too, so that its token is one with a space."""
    before, after = use.sides
    before, after = (
        " ".join(before.rsplit(" ", _WORDS + 1)[-_WORDS - 1 :]),
        " ".join(after.split(" ", _WORDS + 1)[: _WORDS + 1]),
    )
    return _LOOSE.sub("", before) or "- ", use.target.word, _LOOSE.sub("", after)
