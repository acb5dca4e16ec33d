"""The dev sets of lexical substitution, and the slow outputs of pretrained models for them."""

import inspect
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
import xxhash

from glossator import Target
from glossator.base.tables import Array
from glossator.grammar.uses import Parser, Use
from glossator.substituting.language import Predictor
from glossator.substituting.pasting import excerpt
from training.data import Data

FOLDS = 3
# The set with polysemous targets and careful answers is the smaller, and would be drowned.
_SETS = {"ls07": 4.0, "coinco": 1.7}
_NONSENSE = "blicketwug"
LOG_STEP = -1 / 8  # a language model's log-probabilities are kept in 8 bits
_CHUNK = 256


@dataclass(frozen=True)
class Item:
    number: int
    use: Use
    gold: dict[str, float]  # shares of the votes
    source: str
    weight: float
    fold: int  # by lemma
    is_new: bool = False
    """Whether WordNet's senses are hidden, as for a meaning of the corpus's own."""


def read(data: Data, parser: Parser) -> list[Item]:
    items: list[Item] = []
    for source, weight in _SETS.items():
        lines = data.items(f"substitute-{source}-dev")
        uses = parser.uses([Target(line["text"], line["start"], line["end"], line["pos"]) for line in lines])
        asked = Counter((use.lemma, use.pos) for use in uses)
        for use, line in zip(uses, lines, strict=True):
            gold = {lemma: votes / sum(line["gold"].values()) for lemma, votes in line["gold"].items()}
            share = weight / asked[use.lemma, use.pos] ** 0.5
            items.append(Item(len(items), use, gold, source, share, crc32(use.lemma.encode()) % FOLDS))
    return items


def disguised(items: Sequence[Item], step: int) -> Iterator[Item]:
    """The dev sets have no jargon, so some of their words are made to look like it."""
    for item in items[::step]:
        yield replace(item, source="a new meaning", is_new=True)
    for item in items[1 :: 3 * step]:
        before, after = item.use.sides
        target = Target(before + _NONSENSE + after, len(before), len(before + _NONSENSE), item.use.pos)
        use = replace(item.use, target=target, lemma=_NONSENSE, other_lemmas=(), sentence=(0, len(target.text)))
        yield replace(item, use=use, gold=item.gold | {item.use.lemma: 0.3}, source="an unknown word")


def predictions(data: Data, predictor: Predictor, items: Sequence[Item]) -> Array:
    """In units of LOG_STEP. They are kept until the sentences or the prompts change."""

    def make() -> Array:
        chunks = ([item.use for item in items[at : at + _CHUNK]] for at in range(0, len(items), _CHUNK))
        logs = (predictor.predict(uses).logs for uses in chunks)
        return np.concatenate([np.rint(own / LOG_STEP).clip(0, 255).astype(np.uint8) for own in logs])

    asked = [predictor.model.name, inspect.getsource(Predictor.predict), inspect.getsource(excerpt)]
    asked += [f"{item.use.target.start} {item.use.target.text}" for item in items]
    return data.cached(f"substitutes-lm-{xxhash.xxh3_64_hexdigest(json.dumps(asked).encode())}", make, [])


def sample(root: Path) -> None:
    """For a smoke run."""
    words = {"big": "large", "small": "little", "quick": "fast", "huge": "enormous", "old": "aged", "nice": "pleasant"}
    lines = [
        json.dumps(
            {"text": f"The {word} {noun} left.", "start": 4, "end": 4 + len(word), "pos": "a", "gold": {gold: 1}}
        )
        for word, gold in words.items()
        for noun in ("dog", "boat")
    ]
    for source in _SETS:
        (root / "sets" / f"substitute-{source}-dev.jsonl").write_text("\n".join(lines))
