"""Fits the tagger and the disambiguator to SemCor, and writes their weights into the package.

    python training/senses.py GENERAL_MODEL SEMCOR_FOLDER EVAL_FOLDER

The habits and the matcher are first fitted to four fifths of the documents, so that the rankers learn from the rest
how far to trust them on new text. Then they are fitted again to all. Run this before substitutes.py.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from pathlib import Path

import numpy as np
import semcor
import torch
from fitting import Case, fit
from linear import fit_table, quantised
from tags import fit_tags

import glossator
from glossator.base.memo import Memo
from glossator.base.tables import Array, offsets_of, spans
from glossator.disambiguating.evidence import HABIT_BITS, Batch, fits, habit_cues, priors
from glossator.disambiguating.matching import Matcher, sense_vectors, use_vectors
from glossator.grammar.surroundings import Surroundings
from glossator.grammar.target import Target
from glossator.grammar.uses import Parser
from glossator.model import Model
from glossator.pretrained.encoder import gloss_vectors
from glossator.ranking import Ranker, log_shares
from glossator.ranking.ranker import WEIGHTS
from glossator.senses.profiles import profiles

_CHUNK = 256
_HIDDEN, _DIMENSIONS = 256, 64
_PRIOR = 0.6  # the weight of the log prior, to which the habits and the matcher add
_EPOCHS, _RATE, _OWN_RATE, _DROPOUT = 3, 1e-3, 0.04, 0.15
_LEAST_USES = 2  # for a sense to get a correction of its own


@dataclass
class Data:
    """SemCor's uses of words with several senses."""

    batch: Batch
    right: Array  # for each row
    documents: Array
    priors: dict[str, Array]
    cues: Array
    uses: Array
    synsets: Array  # the vectors of the distinct synsets
    synset_rows: Array

    def rows(self, examples: Array) -> tuple[Array, Array]:
        return spans(self.batch.offsets[examples], self.batch.sizes[examples])


def cases(columns: dict[str, Array], credit: Array, sizes: Array) -> list[Case]:
    matrix, cuts = np.array(list(columns.values()), np.float32).T.copy(), np.cumsum(sizes)[:-1]
    return list(map(Case, np.split(matrix, cuts), np.split(credit, cuts)))


def fitted(names: Iterable[str], some: Sequence[Case]) -> Ranker:
    return fit(list(names), some, widths=(32,), epochs=4, batch=128)


def gather(model: Model, parser: Parser, words: Sequence[semcor.Tagged]) -> Data:
    wordnet = model.wordnet
    words = [word for word in words if word.key and word.key in wordnet.sense_keys]
    uses = parser.uses([word.target for word in words])
    listed = Memo(lambda lemmas: profiles(parser.vectors, lemmas), len(uses))([(u.lemma, u.pos) for u in uses])
    senses = [wordnet.sense_keys.find(word.key) for word in words]
    kept = [n for n, own in enumerate(listed) if len(own.senses) > 1 and senses[n] in own.senses]
    batch = Batch(model.corpus, [uses[n] for n in kept], [listed[n] for n in kept])
    documents, right = np.array([words[n].document for n in kept]), np.array(senses)[kept]

    # WordNet's counts, and so its order of senses, come from SemCor: take each document's own tags out of them.
    own = Counter(zip(documents.tolist(), right.tolist(), strict=True))
    tagged = wordnet.sense_count[batch.senses]
    pairs = zip(documents[batch.owners].tolist(), batch.senses.tolist(), strict=True)
    counts = np.maximum(tagged - np.array([own.get(pair, 0) for pair in pairs]), 0)
    anywhere = np.random.default_rng(0).uniform(batch.each(np.add, 1 * (tagged > 0)) - 1, batch.sizes[batch.owners])
    ties = np.where((counts == 0) & (tagged > 0), anywhere, wordnet.sense_rank[batch.senses])
    ranks = np.argsort(np.lexsort((ties, -counts, batch.owners))) - batch.offsets[batch.owners]

    distinct, which = np.unique(batch.synsets, return_inverse=True)
    return Data(
        batch,
        batch.senses == right[batch.owners],
        documents,
        priors(batch, counts, ranks),
        habit_cues(batch),
        use_vectors(model.encoder, batch.uses),
        sense_vectors(wordnet, gloss_vectors(model.encoder, wordnet), distinct),
        which,
    )


def fit_habits(data: Data, examples: Array) -> tuple[Array, float]:
    def errors(table: Array, some: Array) -> tuple[Array, Array]:
        rows = data.rows(examples[some])[1]
        scores = _PRIOR * data.priors["prior"][rows] + table[data.cues[rows]].sum(axis=1)
        slopes = np.exp(log_shares(scores, offsets_of(data.batch.sizes[examples[some]]))) - data.right[rows]
        return data.cues[rows[np.abs(slopes) > 0.02]], slopes[np.abs(slopes) > 0.02]

    return quantised(fit_table((1 << HABIT_BITS,), len(examples), errors, 2, 0.1, 3), 15)


def fit_matcher(data: Data, examples: Array, fingerprint: str) -> Matcher:
    torch.manual_seed(0)
    rows = data.rows(examples)[1]
    marks, counts = np.unique(data.batch.marks[rows[data.right[rows]]], return_counts=True)
    marks = marks[counts >= _LEAST_USES]
    places = marks[:-1].searchsorted(data.batch.marks)
    places = torch.from_numpy(np.where(marks[places] == data.batch.marks, places, len(marks)))
    uses, synsets = (torch.from_numpy(vectors.reshape(len(vectors), -1)) for vectors in (data.uses, data.synsets))
    size = uses.shape[1]
    gain = (size / 2) ** 0.5 / 2  # brings the entries of unit vectors near to 1
    hidden, for_uses, for_senses = layers = [
        torch.nn.Linear(*shape, bias=False)
        for shape in ((size, _HIDDEN), (size + _HIDDEN, _DIMENSIONS), (size, _DIMENSIONS))
    ]
    corrections = torch.nn.Embedding(len(marks) + 1, _DIMENSIONS, padding_idx=len(marks), sparse=True)
    torch.nn.init.zeros_(corrections.weight)
    shared = torch.optim.AdamW([layer.weight for layer in layers], weight_decay=0.1, fused=True)
    own = torch.optim.Adagrad(corrections.parameters(), _OWN_RATE, initial_accumulator_value=1)
    batches = len(examples) // _CHUNK + 1
    schedule = torch.optim.lr_scheduler.OneCycleLR(shared, _RATE, total_steps=_EPOCHS * batches, pct_start=0.1)
    prior, right = torch.from_numpy(_PRIOR * data.priors["prior"]).float(), torch.from_numpy(data.right)
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for some in np.array_split(random.permutation(examples), batches):
            owners, rows = map(torch.from_numpy, data.rows(some))
            inputs = torch.dropout(uses[some] * gain, _DROPOUT, True)
            queries = for_uses(torch.cat([inputs, hidden(inputs).relu()], 1))
            distinct, which = np.unique(data.synset_rows[rows], return_inverse=True)
            keys = for_senses(synsets[distinct] * gain)[which] + corrections(places[rows])
            scores = (queries[owners] * keys).sum(1) + prior[rows]
            scores = (
                scores
                - torch.zeros(len(some)).scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)[owners]
            )
            totals = torch.zeros(len(some)).index_add(0, owners, scores.exp())
            shared.zero_grad()
            own.zero_grad()
            (totals.log().sum() - scores[right[rows]].sum()).backward()
            for step in (shared, own, schedule):
                step.step()
    hidden, for_uses, for_senses = (layer.weight.detach().numpy().T * gain for layer in layers)
    for_uses[size:] /= gain
    steps, scale = quantised(corrections.weight.detach().numpy()[:-1], 15)
    return Matcher(np.array(fingerprint), hidden, for_uses, for_senses, marks, steps, np.float32(scale))


def evidence(parser: Parser, data: Data, examples: Array, habits: tuple[Array, float], matcher: Matcher):
    """Without the encoder, and from it."""
    plain, matched, batch = [], [], data.batch
    for some in np.array_split(examples, len(examples) // _CHUNK + 1):
        part = Batch(batch.corpus, [batch.uses[n] for n in some], [batch.profiles[n] for n in some])
        around, places = Surroundings(parser, part.uses), np.arange(len(some))
        rows = data.rows(some)[1]
        habit = part.contrasted({"habit": habits[0][data.cues[rows]].sum(axis=1) * habits[1]})
        plain.append({name: values[rows] for name, values in data.priors.items()} | fits(part, around, places) | habit)
        matched.append(matcher.evidence(part, data.uses[some], data.synsets[data.synset_rows[rows]]))
    return ({name: np.concatenate([part[name] for part in kind]) for name in kind[0]} for kind in (plain, matched))


def fit_ranker(name: str, data: Data, examples: Array, columns: dict[str, Array]) -> None:
    credit, halves, hits = data.right[data.rows(examples)[1]], data.documents[examples] % 2, []
    every = cases(columns, credit, data.batch.sizes[examples])
    for half in (0, 1):
        ranker = fitted(columns, list(compress(every, halves != half)))
        hits += [case.credit[ranker.scores(case.evidence).argmax()] for case in compress(every, halves == half)]
    first = credit[columns["first"]].mean()
    print(f"{name}: {np.mean(hits):.3f} on held-out words with several senses (first sense {first:.3f})")
    fitted(columns, every).save(name)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("model", "semcor", "eval"):
        options.add_argument(name, type=Path)
    arguments = options.parse_args()
    torch.sparse.check_sparse_tensor_invariants.disable()
    model = glossator.load(arguments.model)
    parser, words = Parser(model.corpus), semcor.read(arguments.semcor)
    fit_tags(parser, words)

    data = gather(model, parser, words)
    held, seen = np.flatnonzero(data.documents % 5 == 0), np.flatnonzero(data.documents % 5)
    fingerprint = model.encoder.fingerprint
    plain, matched = evidence(parser, data, held, fit_habits(data, seen), fit_matcher(data, seen, fingerprint))
    fit_ranker("senses-plain", data, held, plain)
    fit_ranker("senses", data, held, plain | matched)

    everything = np.arange(len(data.documents))
    table, scale = fit_habits(data, everything)
    np.savez_compressed(WEIGHTS / "sense-habits.npz", table=table, scale=scale)
    arrays = asdict(fit_matcher(data, everything, fingerprint))
    halved = {name: arrays[name].astype(np.float16) for name in ("hidden", "for_uses", "for_senses")}
    np.savez_compressed(WEIGHTS / "sense-matcher.npz", **arrays | halved)

    lines = list(map(json.loads, (arguments.eval / "disambiguate-semeval2007-dev.jsonl").read_text().splitlines()))
    targets = [Target(*(line[field] for field in ("text", "start", "end", "pos", "lemma"))) for line in lines]
    for encoder in (False, True):
        readings = Model(arguments.model, encoder=encoder).disambiguate_many(targets)
        hits = [reading.senses[0].key in line["gold"] for reading, line in zip(readings, lines, strict=True)]
        print(f"semeval2007-dev, {'with' if encoder else 'without'} the encoder: f1 {np.mean(hits):.3f}")


if __name__ == "__main__":
    main()
