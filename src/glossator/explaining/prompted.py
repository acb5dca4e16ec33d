"""Evidence from a masked language model, which is asked to finish sentences that would name the term's class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.clues import Clues, Source, best_columns
from glossator.explaining.neighbours import Nearness
from glossator.explaining.pool import Pool
from glossator.explaining.subjects import Subject, sentences_of, trimmed
from glossator.pretrained.masked import MaskedModel
from glossator.senses.inventory import Inventory
from glossator.text.stopwords import STOP_WORDS

_KINDS = ("other", "or", "kind")
_ANSWERS = 40


class LanguageModelAdviser:
    def __init__(self, inventory: Inventory, model: MaskedModel) -> None:
        self.inventory, self.model = inventory, model
        self._word_of = cache(self._find_word)

    def opinion(self, subjects: Sequence[Subject], nearness: Nearness) -> "_Opinion":
        asked = [(owner, *prompt) for owner, subject in enumerate(subjects) for prompt in self._prompts(subject)]
        owners, kinds = np.array([prompt[:2] for prompt in asked]).T
        chances = np.exp(self.model.fill([prompt[2:] for prompt in asked]))
        prompts, tokens, _ = best_columns(chances, _ANSWERS)
        words = np.array([self._word_of(token) for token in tokens.tolist()], int)
        kept = (words >= 0) & (words != np.array([subject.word for subject in subjects])[owners[prompts]])
        prompts, tokens, words = prompts[kept], tokens[kept], words[kept]
        groups = owners * len(_KINDS) + kinds
        # Square roots favour the answers that several prompts give over one prompt's favourite.
        weights = np.sqrt(chances[prompts, tokens] / (np.bincount(prompts, chances[prompts, tokens])[prompts] + 0.05))
        keys, numbers = np.unique(owners[prompts] << 32 | words, return_inverse=True)
        table = np.zeros((len(_KINDS), len(keys)))
        np.add.at(table, (kinds[prompts], numbers), weights / np.bincount(groups)[groups[prompts]])
        strong = table.sum(axis=0) > 0.12
        clues = Clues.of(Source.LM, keys[strong] >> 32, keys[strong] & 0xFFFFFFFF, table.sum(axis=0)[strong] ** 2)
        return _Opinion(np.append(keys, -1), np.pad(table, [(0, 0), (0, 1)]), clues)

    def _prompts(self, subject: Subject) -> list[tuple[int, str, str]]:
        """(kind, text before the gap, text after it)."""
        examples = [trimmed(example, 80) for example in sentences_of(self.inventory.corpus, subject, 3)]
        name = f"{subject.expansion} ({subject.text})" if subject.expansion else subject.text
        prompts = []
        for number, one in enumerate(examples):
            before, after = one.text[: one.end], one.text[one.end :]
            if number % 2 == 0:
                prompts.append((0, f"{before} (or other ", f"){after}"))
            if number % 2 or len(examples) == 1:
                prompts.append((1, f"{before} (or ", f"){after}"))
        first, last = examples[0].text, examples[-1].text
        return [*prompts, (2, f"{first} The {name} is a kind of ", "."), (2, f"{last} A {name} is a ", " that")]

    def _find_word(self, token: int) -> int:
        wordnet, text = self.inventory.wordnet, self.model.word_of(token).lower()
        lemmas = wordnet.lemmas(text) if len(text) > 2 and text not in STOP_WORDS else []
        return wordnet.words.find(lemmas[0][0]) if lemmas else -1


@dataclass(frozen=True)
class _Opinion:
    keys: Array  # owner << 32 | word, and last -1
    table: Array  # each key's weight under each kind of prompt
    clues: Clues
    candidates = (np.empty(0, int), np.empty(0, int))
    source = Source.LM

    def evidence(self, pool: Pool) -> dict[str, Array]:
        wordnet = pool.inventory.wordnet
        evidence: dict[str, Array] = {}
        at, senses = pool.senses
        own = self._weights(pool.owners[at], wordnet.sense_word[senses])
        for kind, weights in zip(_KINDS, own, strict=True):
            best = np.sqrt(pool.largest(at, weights))
            evidence |= {kind: best, f"{kind}.below": pool.best_child(best), f"{kind}.above": pool.best_parent(best)}
        evidence["all"] = pool.summed(at, own.sum(axis=0))
        at, words = wordnet.gloss_words.take(pool.synsets)
        evidence["gloss"] = np.sqrt(pool.summed(at, self._weights(pool.owners[at], words).sum(axis=0)))
        return {f"prompted.{name}": column for name, column in evidence.items()}

    def _weights(self, owners: Array, words: Array) -> Array:
        wanted = owners << 32 | words
        places = self.keys[:-1].searchsorted(wanted)
        return self.table[:, places] * (self.keys[places] == wanted)
