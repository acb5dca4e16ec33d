"""The stages of a build, in order."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from glossator.building import documents as intake
from glossator.building.forms import Forms, Gatherer, Part, write_stream
from glossator.building.lexicon import term_arrays
from glossator.building.pairs import DISTANCES, count_pairs, pair_arrays
from glossator.building.phrases import PLACE_BITS, candidates, match_phrases
from glossator.building.shuffle import total
from glossator.building.terms import Terms, fold
from glossator.building.units import Links, Units, count_units
from glossator.building.uses import PLACE, Plan, Sample, chances, index_limit, sample_uses
from glossator.building.vectors import basis_rows, reduce, weigh_contexts
from glossator.building.workers import Shelved, Workers
from glossator.corpus.contexts import FIRST_TERM, VIEWS
from glossator.corpus.kinds import Kind
from glossator.corpus.stream import BREAKS, Stream
from glossator.errors import InputError
from glossator.reading import Skipped
from glossator.settings import Floors, Settings
from glossator.store import Writer
from glossator.tables import Array, Ragged, Strings, narrowed
from glossator.text.tokens import is_word
from glossator.wordnet import WordNet

_INDEX_ROOM, _LEAST_INDEXED = 13_000_000, 64
_VECTOR_USES = 3000


@dataclass
class Build:
    """One build's surroundings. Each method is a stage, which writes its arrays and notes its facts."""

    writer: Writer
    workers: Workers
    settings: Settings
    wordnet: WordNet
    shard_size: int
    """Bytes of prose that one task holds in memory."""
    skipped: list[Skipped]
    facts: dict[str, Any] = field(default_factory=dict)
    pruned: dict[str, int] = field(default_factory=dict)

    def run(self, documents: Sequence[intake.Document], earlier: Stream | None, vectors: bool) -> dict[str, Any]:
        forms, parts, storing = self._read(documents, earlier)
        tokens = sum(len(part.tokens) - int(np.diff(part.repeats, axis=0).sum()) for part in parts)
        floors = Floors.of(tokens, self.settings)
        known = len(BREAKS) + int(np.count_nonzero(forms.counts[len(BREAKS) :] >= floors.term))
        spellings = Strings(forms.spellings, np.empty(0)).tolist(known)
        terms, units, counts = self._count(forms, spellings, parts, floors)
        phrases, matcher = candidates(self.workers.shelf, spellings, terms, units, self.wordnet)
        found = self.workers.map("Finding phrases", match_phrases, parts, self.workers.shelf, matcher, len(phrases))
        self.writer.add(Strings.packed(forms.spellings.values.tobytes(), searchable=True).arrays("forms"))
        matches, phrase_counts = [], np.zeros(len(phrases), np.int64)
        for uses, own in found:
            matches.append(uses)
            phrase_counts += own
        table, phrase_terms = term_arrays(terms, counts, phrases, phrase_counts, floors, self.wordnet)
        self.writer.add(table)
        if vectors:
            samples = self._sample(table, phrase_terms, list(zip(parts, matches, strict=True)))
            self._embed(table, samples)
        list(storing)
        marks = table["term_counts"][table["term_kinds"] & Kind.MARK > 0].sum()
        self.pruned |= {"repeated_tokens": int(forms.counts.sum()) - tokens, "rare_forms": len(counts) - known}
        return self.facts | {
            "words": int(counts.sum() - marks),
            "english": terms.english,
            "settings": asdict(self.settings),
            "floors": asdict(floors),
            "pruned": self.pruned,
            "skipped": [asdict(entry) for entry in self.skipped],
        }

    def _read(self, documents: Sequence[intake.Document], earlier: Stream | None) -> tuple[Forms, list[Part], Any]:
        gatherer, field = Gatherer(self.workers.shelf), self.settings.text_field
        gatherer.add(intake.shards_of(self.workers, documents, earlier, self.shard_size, field, self.skipped))
        if not gatherer.shards:
            raise InputError(self._why_empty(len(documents)))
        forms, parts, runs = gatherer.finish(self.settings.keep_repeats)
        end = parts[-1].start + len(parts[-1].tokens)
        self.writer.add(intake.document_arrays(documents, {entry.name for entry in self.skipped}, runs, end))
        self.facts["documents"] = len(np.unique(runs.documents))
        glued = [shard.glued for shard in gatherer.shards]
        return (
            forms,
            parts,
            self.workers.map_here("Storing text", write_stream, [runs], self.writer, forms, parts, glued),
        )

    def _why_empty(self, documents: int) -> str:
        if self.skipped:
            return f"no document could be read ({self.skipped[0].name}: {self.skipped[0].reason})"
        cause = "the corpus has no prose" if documents else "the corpus has no documents"
        return f"{cause}; give files or folders of plain text, Markdown, reStructuredText, HTML, PDF or DOCX"

    def _count(
        self, forms: Forms, spellings: list[str], parts: list[Part], floors: Floors
    ) -> tuple[Terms, Units, Array]:
        workers, settings, keys_a_task = self.workers, self.settings, self.shard_size // 8
        is_mark = np.array([form in BREAKS or not is_word(form) for form in spellings[: settings.lexicon_size]])
        counting = workers.map("Counting pairs", count_pairs, parts, workers.shelf, is_mark)
        terms = fold(spellings, forms.counts[: len(spellings)], forms.opening[: len(spellings)], self.wordnet)
        counted, counts = list(counting), forms.counts.copy()
        for part in counted:
            counts[part.repeated.keys] -= part.repeated.counts
        not_after_mark = counts[: len(is_mark)] - sum(part.after_mark for part in counted)
        self.writer.add({"form_counts": narrowed(counts), "form_counts_inside": narrowed(not_after_mark)})
        for place, distance in reversed(list(enumerate(DISTANCES))):
            pairs, dropped = total(workers, "Adding up", [p.pairs[place] for p in counted], floors.pair, keys_a_task)
            self.writer.add(pair_arrays(pairs, len(is_mark), distance))
            self.pruned[f"rare_pairs_at_{distance}"] = dropped

        links = Links.of(pairs, not_after_mark, is_mark, settings.unit_threshold, floors.unit)
        shared = (workers.shelf, workers.shelf.put(links.before), links.common, settings.unit_length)
        runs = list(workers.map("Counting units", count_units, parts, *shared))
        units = Units.of(total(workers, "Adding up", runs, 1, keys_a_task)[0], links, settings.unit_length, floors.unit)
        self.writer.add({"unit_forms": units.forms, "unit_counts": narrowed(units.counts)})
        self.writer.add({"unit_whole_counts": narrowed(units.whole)})
        return terms, units, counts

    def _sample(self, table: dict[str, Array], phrase_terms: Array, tasks: list[tuple[Part, Shelved]]) -> list[Sample]:
        put, counts = self.workers.shelf.put, table["term_counts"]
        indexed = table["term_kinds"] & (Kind.MARK | Kind.NUMBER) == 0
        self.facts["indexed_uses"] = limit = index_limit(counts[indexed], _INDEX_ROOM, _LEAST_INDEXED)
        odds = np.c_[chances(counts, limit) * indexed, chances(counts, _VECTOR_USES) * (table["term_rows"] >= 0)]
        plan = Plan(
            form_terms=put(table["form_terms"]),
            phrase_terms=put(phrase_terms),
            contexts=put(table["term_contexts"][table["form_terms"]]),
            rows=put(np.append(table["term_rows"], np.int32(-1))),
            row_lengths=put(table["term_lengths"][table["row_terms"]]),
            chances=put(np.pad(odds, [(0, 1), (0, 0)])),
        )
        samples = list(self.workers.map("Sampling uses", sample_uses, tasks, self.workers.shelf, plan))
        self.workers.shelf.discard(matches for _, matches in tasks)
        uses = np.concatenate([sample.index.load() for sample in samples])
        uses.sort()
        offsets = uses.searchsorted(np.arange(len(counts) + 1) << PLACE_BITS)
        uses &= PLACE
        self.writer.add(Ragged(offsets, narrowed(uses)).arrays("uses"))
        return samples

    def _embed(self, table: dict[str, Array], samples: list[Sample]) -> None:
        contexts, words = table["term_contexts"][:-1], table["term_kinds"] & Kind.PHRASE == 0
        counts = np.bincount(contexts, table["term_counts"] * words, FIRST_TERM)
        is_empty = np.bincount(contexts, table["term_kinds"] & Kind.EMPTY, FIRST_TERM) > 0
        surprises = np.array([view.surprises(counts, is_empty) for view in VIEWS])
        self.writer.add({"surprises": surprises})
        row_counts = table["term_counts"][table["row_terms"]]
        matrices = weigh_contexts(self.workers, samples, np.minimum(row_counts, _VECTOR_USES), surprises)
        chosen = basis_rows(row_counts, int(table["known_rows"][0]))
        for view, blocks in zip(VIEWS, matrices, strict=True):
            arrays = reduce(self.workers, blocks, chosen, view.columns(len(counts)), self.settings.dimensions)
            self.writer.add(arrays, f"{view.name}.")
