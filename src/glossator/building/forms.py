"""One vocabulary for all shards, and the shards renumbered by it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glossator.base.kernels import Kernel
from glossator.base.store import FolderWriter
from glossator.base.tables import Array, Ragged, narrowed, offsets_of, spans
from glossator.building.numbering import Numbering
from glossator.building.shards import Runs, Shard
from glossator.building.workers import Shelf, Shelved
from glossator.corpus.stream import BLOCK, BREAKS, DIRECT, Style, blanked

_AT_ONCE = 1 << 16  # forms; indices for their bytes take sixteen times the room of the bytes


@dataclass(frozen=True)
class Forms:
    """Every distinct token, commonest first. The counts include repeated paragraphs."""

    spellings: Ragged
    counts: Array
    opening: Array  # uses where a capital is no sign of a name


@dataclass(frozen=True)
class Part:
    """A shard in the corpus's numbering. Everything after the first stage is a function of one of these."""

    tokens: Shelved
    glued: Shelved
    numbers: Shelved  # of the shard's own forms
    start: int  # its place in the stream
    repeats: Array  # starts and ends

    def load(self, table: Array | None = None, repeats: bool = False) -> Array:
        """Its forms, or their entries in `table`, whose last entry serves all rarer forms. Breaks map to themselves."""
        numbers = self.numbers.load()
        tokens = _looked_up(numbers if table is None else table.take(numbers, mode="clip"), self.tokens.load())
        return tokens if repeats else blanked(tokens, *self.repeats)


class FormGatherer:
    """Takes shards in the order of their documents, while later ones are still being read."""

    def __init__(self, shelf: Shelf) -> None:
        self.shards: list[Shard] = []
        self._shelf = shelf
        self._forms, self._paragraphs = Numbering(), Numbering()
        self._numbers: list[Shelved] = []
        self._is_new: list[Array] = []
        self._first_met: list[tuple[Array, Array, Array]] = []
        self._counts = np.zeros((2, 0), np.int64)

    def add(self, shard: Shard) -> None:
        hashes, uses, opening, lengths = shard.forms.load().view(np.int64).T
        numbers, new = self._forms.add(hashes.astype(np.uint64))
        spellings = Ragged(offsets_of(lengths), shard.spellings.load()).take(new)[1]
        self._first_met.append((hashes[new], lengths[new].astype(np.int16), spellings))
        if self._counts.shape[1] < self._forms.size:
            self._counts = np.pad(self._counts, [(0, 0), (0, len(new) + self._forms.size // 4)])
        self._counts[0, numbers] += uses
        self._counts[1, numbers] += opening
        is_new = np.zeros(len(shard.paragraphs), bool)
        is_new[self._paragraphs.add(shard.paragraphs)[1]] = True
        self.shards.append(shard)
        self._numbers.append(self._shelf.put(numbers))
        self._is_new.append(is_new)
        self._shelf.discard([shard.forms, shard.spellings])

    def finish(self, keep_repeats: bool) -> tuple[Forms, list[Part], Runs]:
        del self._forms, self._paragraphs  # the largest tables of a build
        hashes, lengths, spellings = map(np.concatenate, zip(*self._first_met, strict=True))
        self._first_met.clear()
        counts, opening = self._counts[:, : len(hashes)]
        # Ties go by hash, so that the numbers do not depend on how the corpus was cut.
        order = len(BREAKS) + np.argsort(hashes[len(BREAKS) :])
        order = np.concatenate([np.arange(len(BREAKS)), order[np.argsort(-counts[order], kind="stable")]])
        rank = np.empty(len(order), np.uint32)
        rank[order] = np.arange(len(order))
        forms = Forms(
            _terminated(spellings, offsets_of(lengths), order), narrowed(counts[order]), narrowed(opening[order])
        )

        parts, runs, start = [], [], 1
        for shard, numbers, is_new in zip(self.shards, self._numbers, self._is_new, strict=True):
            starts, documents, lines, styles = shard.runs
            repeated = ~(is_new | keep_repeats)[np.cumsum(styles & Style.OPENS_PARAGRAPH > 0) - 1]
            repeats = np.array([starts[repeated], np.append(starts[1:], len(shard.tokens))[repeated]])
            parts.append(Part(shard.tokens, shard.glued, self._shelf.put(rank[numbers.load()]), start, repeats))
            runs.append((starts.astype(np.int64) + start, documents, lines, styles | repeated * np.uint8(Style.REPEAT)))
            start += len(shard.tokens)
        return forms, parts, Runs(*map(np.concatenate, zip(*runs, strict=True)))


def write_stream(writer: FolderWriter, forms: Forms, parts: Sequence[Part], runs: Runs) -> None:
    size = 1 + sum(len(part.tokens) for part in parts)
    block_rare = np.zeros(-(-size // BLOCK), np.int64)
    with (
        writer.stream("codes", np.uint16, (size,)) as write_codes,
        writer.stream("rare", np.uint32, (forms.counts[DIRECT:].sum(),)) as write_rare,
        writer.stream("glued", np.uint8, (-(-size // 8),)) as write_glued,
    ):
        write_codes(np.zeros(1))
        bits = np.zeros(1, np.uint8)
        for part in parts:
            codes, rare = _coded(part.load(repeats=True), part.start, block_rare)
            write_codes(codes)
            write_rare(rare)
            bits = np.concatenate([bits, np.unpackbits(part.glued.load(), count=len(codes))])
            whole, bits = np.split(bits, [len(bits) // 8 * 8])
            write_glued(np.packbits(whole))
        write_glued(np.packbits(bits))
    writer.add({"block_rare": offsets_of(block_rare), "run_starts": narrowed(runs.starts)})
    writer.add({"run_lines": runs.lines.astype(np.int32), "run_styles": runs.styles})


def _terminated(spellings: Array, offsets: Array, order: Array) -> Ragged:
    """The spellings in `order`, each followed by a NUL as `Strings` has them."""
    names = np.frombuffer("".join(name + "\0" for name in BREAKS).encode(), np.uint8)
    sizes, order = np.diff(offsets) + 1, order[len(BREAKS) :]
    places = offsets_of(np.r_[[len(name) + 1 for name in BREAKS], sizes[order]])
    text = np.concatenate([names, np.empty(places[-1] - len(names), np.uint8)])
    for start in range(0, len(order), _AT_ONCE):
        some, first = order[start : start + _AT_ONCE], places[len(BREAKS) + start]
        piece = spellings.take(spans(offsets[some], sizes[some])[1], mode="clip")
        text[first : first + len(piece)] = piece
    text[places[1:] - 1] = 0
    return Ragged(narrowed(places), text)


@Kernel
def _looked_up(table: Array, tokens: Array) -> Array:
    result = np.empty(len(tokens), table.dtype)
    for at in range(len(tokens)):
        result[at] = table[tokens[at]]
    return result


@Kernel
def _coded(tokens: Array, start: int, block_rare: Array) -> tuple[Array, Array]:
    """16-bit codes and the rare forms that they stand for. Adds to each block's count of rare forms."""
    codes, rare = np.empty(len(tokens), np.uint16), np.empty(len(tokens), np.uint32)
    count = 0
    for at in range(len(tokens)):
        codes[at] = tokens[at]
        if tokens[at] >= DIRECT:
            block = (start + at) // BLOCK
            codes[at], rare[count] = DIRECT + block_rare[block], tokens[at]
            block_rare[block] += 1
            count += 1
    return codes, rare[:count]
