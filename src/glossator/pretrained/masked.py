"""A masked language model that fills one gap in a text. It needs the `lm` extra."""

import os
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glossator.base import progress
from glossator.base.errors import ResourceError, require
from glossator.base.tables import Array
from glossator.pretrained.hub import brief, is_hub_name

DEFAULT = "FacebookAI/roberta-base"
MAX_SIDE = 62  # tokens kept on each side of the gap
_BATCH = 16


class MaskedModel:
    """A model of the BERT family, from Hugging Face or from a folder.

    If `rough`, it runs in 16 bits on a processor that has them: over twice as fast, and right to about two digits.
    """

    def __init__(self, name_or_folder: str | os.PathLike[str] = DEFAULT, rough: bool = False) -> None:
        self.name = os.fspath(name_or_folder)
        self._torch = require("torch", "lm")
        self._lock = threading.Lock()  # a prediction puts a hook on the shared model
        try:
            if not (is_hub_name(name_or_folder) or Path(name_or_folder).is_dir()):
                raise FileNotFoundError("there is no such folder")
            try:
                self._load(local_files_only=True)
            except OSError:
                self._load(local_files_only=False)
        except (OSError, ValueError) as error:
            raise ResourceError(
                f"cannot load the language model {self.name} ({brief(error)}); make it available, or leave out --lm"
            ) from error
        if rough and getattr(self._torch.cpu, "_is_avx512_bf16_supported", bool)():
            self.model.to(self._torch.bfloat16)

    def _load(self, local_files_only: bool) -> None:
        transformers = require("transformers", "lm")
        had_bars = transformers.logging.is_progress_bar_enabled()
        if local_files_only:  # only a download deserves a bar
            transformers.logging.disable_progress_bar()
        try:
            self.model = transformers.AutoModelForMaskedLM.from_pretrained(self.name, local_files_only=local_files_only)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(self.name, local_files_only=local_files_only)
        finally:
            if had_bars:
                transformers.logging.enable_progress_bar()

    def fill(self, prompts: Sequence[tuple[str, str]]) -> Array:
        """For each (text before, text after), the log-probability of every token in the gap."""
        return self._run([(self._row(*prompt), []) for prompt in prompts], 1)[:, 0]

    def restate(self, sentences: Sequence[tuple[str, str, str]]) -> Array:
        """Each (text before, word, text after) is shown whole, and then with a gap for the word.

        Gives two rows of log-probabilities for each: in the gap, and at the first token of the word that was shown.
        """
        rows = []
        for before, word, after in sentences:
            gapped = self._row(before, after)
            gap = gapped.index(self.tokenizer.mask_token_id)
            shown = [*gapped[:gap], *self.pieces(word)[:MAX_SIDE], *gapped[gap + 1 :]]
            rows.append(([*shown, self.tokenizer.sep_token_id, *gapped[1:]], [gap]))
        return self._run(rows, 2)

    def _run(self, rows: list[tuple[list[int], list[int]]], places: int) -> Array:
        """Each row of tokens is read at its mask, and at the further places given."""
        order = sorted(range(len(rows)), key=lambda row: len(rows[row][0]))
        result = np.empty((len(rows), places, self.model.config.vocab_size), np.float32)
        starts, mask = range(0, len(rows), _BATCH), self.tokenizer.mask_token_id
        for start in progress.track(starts, "Asking the language model", len(starts), least=9):
            batch = order[start : start + _BATCH]
            read = [[tokens.index(mask), *more] for tokens, more in map(rows.__getitem__, batch)]
            result[batch] = self._predict([rows[row][0] for row in batch], read)
        return result

    def pieces(self, word: str) -> list[int]:
        """The tokens of `word` after a space."""
        return self._tokens(" " + word)

    @cached_property
    def embeddings(self) -> Array:
        """A vector for each token."""
        return self.model.get_input_embeddings().weight.detach().float().numpy()

    def word_of(self, token: int) -> str:
        return str(self.tokenizer.decode([int(token)])).strip()

    def _tokens(self, text: str) -> list[int]:
        """A "<mask>" in the user's text stays text."""
        text = text.encode(errors="replace").decode()  # the tokenizer refuses lone surrogates
        return self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True, verbose=False)

    def _row(self, before: str, after: str) -> list[int]:
        # The space in front of a word belongs to the word's token, and so to the gap.
        left, right = self._tokens(before.rstrip())[-MAX_SIDE:], self._tokens(after)[:MAX_SIDE]
        return [self.tokenizer.cls_token_id, *left, self.tokenizer.mask_token_id, *right, self.tokenizer.sep_token_id]

    def _predict(self, rows: list[list[int]], places: list[list[int]]) -> Array:
        torch, pad = self._torch, self.tokenizer.pad_token_id
        width = -(-max(map(len, rows)) // 4) * 4  # each new shape costs torch some preparation
        ids = torch.tensor([row + [pad] * (width - len(row)) for row in rows])

        def keep_places(_module: Any, _inputs: Any, output: Any) -> None:
            """Every architecture names its output head differently, so cut down what the head is given."""
            output.last_hidden_state = output.last_hidden_state[torch.arange(len(rows))[:, None], torch.tensor(places)]

        with self._lock, torch.inference_mode(), self.model.base_model.register_forward_hook(keep_places):
            return self.model(input_ids=ids, attention_mask=ids != pad).logits.float().log_softmax(-1).numpy()
