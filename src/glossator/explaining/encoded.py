"""Evidence from the sentence encoder, which matches a term's spelling, sentences and neighbours to glosses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glossator.base.tables import Array, offsets_of, top
from glossator.corpus.space import unit
from glossator.explaining.clues import Clues, Source, best_columns
from glossator.explaining.neighbours import Nearness
from glossator.explaining.pool import Pool
from glossator.explaining.subjects import Subject, sentences_of, trimmed
from glossator.mining import definitions
from glossator.pretrained.encoder import Encoder, cosines, gloss_vectors, word_vectors
from glossator.senses.inventory import Inventory

_SENTENCES = 8
_QUERIES = ("spelling", "use", "sentences", "definition", "neighbours", "field", "all")
_MIXTURE = np.array([1.0, 1.0, 0.7, 0.7, 0.5], np.float32)
_RETRIEVED = {"all": 40, "spelling": 10}


class EncoderAdviser:
    def __init__(self, inventory: Inventory, encoder: Encoder) -> None:
        self.inventory, self.encoder = inventory, encoder
        self.glosses, self.words = gloss_vectors(encoder, inventory.wordnet), word_vectors(encoder, inventory.wordnet)
        typical = top(np.sqrt(inventory.word_counts) * inventory.keyness, 200)
        self.field = unit(self.words[typical].astype(np.float32).sum(axis=0))

    def opinion(self, subjects: Sequence[Subject], nearness: Nearness) -> "_Opinion":
        queries = self._queries(subjects, nearness)
        tables = {name: cosines(self.glosses, queries[name]) for name in _RETRIEVED}
        found = {name: best_columns(tables[name], most)[:2] for name, most in _RETRIEVED.items()}
        words = cosines(self.words, unit(queries["spelling"] + queries["use"] + 0.5 * queries["neighbours"]))
        words[:, self.inventory.word_counts == 0] -= 0.1
        owners, near, _ = best_columns(words, 12)
        clues = Clues.of(Source.ENCODER, owners, near, np.exp(8 * (words[owners, near] - 0.7)))
        owners, synsets = map(np.concatenate, zip(*found.values(), strict=True))
        return _Opinion(self, queries, tables["all"], found["all"], clues, (owners, synsets))

    def _queries(self, subjects: Sequence[Subject], nearness: Nearness) -> dict[str, Array]:
        corpus = self.inventory.corpus
        examples = [[trimmed(one, 90) for one in sentences_of(corpus, subject, _SENTENCES)] for subject in subjects]
        flat = [example for own in examples for example in own]
        spans = self.encoder.encode_spans([one.text for one in flat], [(one.start, one.end) for one in flat])
        starts = offsets_of([len(own) for own in examples])[:-1]
        sentences, uses = (unit(np.add.reduceat(vectors, starts)) for vectors in spans)
        texts, defined = [], np.zeros((len(subjects), 1), np.float32)
        for place, subject in enumerate(subjects):
            name, definition = subject.expansion or subject.text, ""
            if subject.definitions:
                definition = trimmed(definitions.example(corpus, subject.term, subject.definitions[0]), 200).text
                defined[place] = subject.definitions[0].score
            texts += [name, definition, ", ".join(near.term for near in nearness.neighbours(place))]
        spelling, stated, neighbours = self.encoder.encode(texts).reshape(len(subjects), 3, -1).swapaxes(0, 1)
        parts = [spelling, uses, sentences, stated * defined, neighbours]
        parts += [np.broadcast_to(self.field, uses.shape), unit(np.tensordot(_MIXTURE, parts, 1))]
        return dict(zip(_QUERIES, parts, strict=True))


@dataclass(frozen=True)
class _Opinion:
    adviser: EncoderAdviser
    queries: dict[str, Array]
    table: Array  # the cosine of each subject, all its vectors together, with every gloss
    nearest: tuple[Array, Array]
    clues: Clues
    candidates: tuple[Array, Array]
    source = Source.ENCODER

    def evidence(self, pool: Pool) -> dict[str, Array]:
        inventory, wordnet = pool.inventory, pool.inventory.wordnet
        at, senses = pool.senses
        glosses = self._cosines(self.adviser.glosses, pool.synsets, pool.offsets)
        words = self._cosines(self.adviser.words, wordnet.sense_word[senses], at.searchsorted(pool.offsets))
        evidence: dict[str, Array] = {}
        for name, gloss, word in zip(_QUERIES, glosses, words, strict=True):
            evidence |= {name: gloss, f"{name}.behind": pool.behind_best(gloss), f"{name}.word": pool.largest(at, word)}
        for name, relation in (("children", inventory.down), ("parents", inventory.up)):
            at, others = pool.linked(relation, 200)
            near = self.table[pool.owners[at], others]
            evidence[name] = pool.summed(at, near) / (pool.summed(at, np.ones(len(at))) + 0.5)
            evidence[f"{name}.best"] = pool.largest(at, near)
        # The nearest glosses vote for all that is above them.
        owners, synsets = self.nearest
        votes = np.exp(15 * self.table[owners, synsets])
        votes /= np.bincount(owners, votes)[owners]
        levels = []
        for _ in range(5):
            levels.append(pool.summed(pool.place(owners, synsets), votes))
            at, synsets = wordnet.related("hypernym").take(synsets)
            owners, votes = owners[at], votes[at]
        evidence |= {"votes": np.sqrt(levels[0]), "below": np.sqrt(levels[1]), "far_below": np.sqrt(sum(levels[2:]))}
        evidence["file"] = pool.share_of(wordnet.synset_lexfile[pool.synsets], levels[0])
        agreement = np.vecdot(self.queries["spelling"], self.queries["sentences"] + self.queries["neighbours"])
        evidence["spelling.agrees"] = agreement[pool.owners]
        return {f"encoded.{name}": column for name, column in evidence.items()}

    def _cosines(self, vectors: Array, rows: Array, offsets: Array) -> Array:
        """Of each query of subject s with the vectors `rows[offsets[s]:offsets[s + 1]]`."""
        queries = np.stack(list(self.queries.values()), axis=1)
        parts = np.split(rows, offsets[1:-1])
        return np.hstack([cosines(vectors[part], own) for part, own in zip(parts, queries, strict=True)])
