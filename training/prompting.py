"""Language models for a refit: the real one with its answers kept on disk, and a stand-in for the probe."""

import pickle
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.clues.language_model import Prompt
from glossator.pretrained.masked import MaskedModel

_KEPT, _UNLIKELY = 64, -100.0


class RememberingModel:
    """It keeps the likeliest tokens for each prompt, which is all that the explainer reads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._answers: dict[Prompt, tuple[Array, Array]] = pickle.loads(path.read_bytes()) if path.exists() else {}

    @cached_property
    def _model(self) -> MaskedModel:
        return MaskedModel(rough=True)

    def fill(self, prompts: Sequence[Prompt]) -> Array:
        if new := [prompt for prompt in dict.fromkeys(prompts) if prompt not in self._answers]:
            for prompt, row in zip(new, self._model.fill(new), strict=True):
                tokens = np.argpartition(row, -_KEPT)[-_KEPT:].copy()
                self._answers[prompt] = tokens, row[tokens]
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(pickle.dumps(self._answers))
        table = np.full((len(prompts), len(self._model.tokenizer)), _UNLIKELY, np.float32)
        for row, prompt in zip(table, prompts, strict=True):
            tokens, logs = self._answers[prompt]
            row[tokens] = logs
        return table

    def word_of(self, token: int) -> str:
        return self._model.word_of(token)


class ArbitraryModel:
    """Its answers depend on the prompt alone, so that a changed prompt changes a fingerprint."""

    _WORDS = ("boat", "ramp", "plant", "protein", "illness", "structure", "fast", "move")

    def fill(self, prompts: Sequence[Prompt]) -> Array:
        seeds = (crc32("".join(prompt).encode()) for prompt in prompts)
        return np.log([np.random.default_rng(seed).dirichlet(np.ones(len(self._WORDS))) for seed in seeds])

    def word_of(self, token: int) -> str:
        return self._WORDS[token]
