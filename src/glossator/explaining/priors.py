"""Evidence that needs no neighbour: what sort of synset a candidate is, and what sort of term the subject is."""

import numpy as np

from glossator.base.tables import Array
from glossator.explaining.pool import Pool
from glossator.explaining.spelling import shape_of, shared_letters
from glossator.wordnet import LEXFILES, POS

_FILES = ("Tops", "person", "artifact", "act", "communication", "cognition", "attribute", "state", "substance", "group")
_WAYS = ("s", "ed", "ing")


def of_synsets(pool: Pool) -> dict[str, Array]:
    inventory, wordnet, synsets = pool.inventory, pool.inventory.wordnet, pool.synsets
    at, senses = pool.senses
    words, priors = wordnet.sense_word[senses], wordnet.sense_prior[senses]
    uses = np.array([subject.uses for subject in pool.subjects], float)[pool.owners]
    frequency = np.log1p(pool.summed(at, inventory.word_counts[words] * priors))
    texts = [subject.text for subject in pool.subjects]
    start, ending = (shared_letters(texts, pool.owners[at], wordnet.words.text, words, last) for last in (False, True))
    # The synsets that a hidden word takes away with it must not be counted.
    hidden = np.flatnonzero(pool.erased >= 0)
    of, own = wordnet.word_senses.take(pool.erased[hidden])
    gone = ~pool.exists(hidden[of], wordnet.sense_synset[own])
    below, parents = inventory.up.take(wordnet.sense_synset[own[gone]])
    lost = pool.summed(pool.place(hidden[of[gone]][below], parents), np.ones(len(parents)))
    return {
        **{f"is.{pos}": wordnet.synset_pos[synsets] == number for number, pos in enumerate(POS)},
        **{f"is.{name}": wordnet.synset_lexfile[synsets] == LEXFILES.index(f"noun.{name}") for name in _FILES},
        "is.pertainym": wordnet.synset_lexfile[synsets] == LEXFILES.index("adj.pert"),
        "is.instance": wordnet.synset_instance[synsets],
        "is.capital": pool.summed(at, wordnet.sense_capital[senses]) > 0,
        "is.technical": wordnet.related("topic").lengths[synsets] > 0,
        "depth": wordnet.depth[synsets],
        "children": np.log1p(np.maximum(inventory.down.lengths[synsets] - lost, 0)),
        "descendants": np.log1p(np.maximum(wordnet.descendants[synsets] - lost, 0)),
        "size": np.log1p(pool.summed(at, np.ones(len(at)))),
        "tags": np.log1p(pool.summed(at, wordnet.sense_count[senses])),
        "prior": pool.largest(at, priors),
        "first_sense": pool.largest(at, 1 / (wordnet.sense_rank[senses] + 1)),
        "frequency": frequency,
        "commoner": frequency - np.log1p(uses),
        "same_start": pool.largest(at, start),
        "same_end": pool.largest(at, ending),
        "same_end.below": pool.best_child(pool.largest(at, ending)),
    } | _listed(pool)


def _listed(pool: Pool) -> dict[str, Array]:
    """For the senses that WordNet lists for the subject itself."""
    inventory, wordnet = pool.inventory, pool.inventory.wordnet
    words = np.array([subject.word for subject in pool.subjects])
    known = np.flatnonzero(words != pool.erased)
    at, senses, shares, fits = inventory.priors(words[known], np.full(len(known), -1))
    places = pool.place(known[at], wordnet.sense_synset[senses])
    keyness = np.zeros(len(words))
    keyness[known] = inventory.keyness[words[known]]
    share = pool.summed(places, shares)
    return {
        "listed_sense": pool.summed(places, np.ones(len(places))),
        "listed_sense.prior": pool.summed(places, wordnet.sense_prior[senses]),
        "listed_sense.share": share,
        "listed_sense.fit": pool.summed(places, fits),
        "listed_sense.below": pool.from_children(share),
        "known": (words != pool.erased)[pool.owners],
        "known.keyness": keyness[pool.owners],
    }


def of_subjects(pool: Pool, columns: dict[str, Array]) -> dict[str, Array]:
    """`columns` are more numbers, one a subject."""
    corpus, rows = pool.inventory.corpus, []
    for subject in pool.subjects:
        base = (subject.term.text if subject.term.count else subject.text).lower()
        forms = (corpus.forms.find(base + "s" if way == "s" else base.removesuffix("e") + way) for way in _WAYS)
        counts = [corpus.form_counts[form] if form >= 0 else 0 for form in forms]
        rows.append(
            shape_of(subject)
            | {
                f"takes_{way}": min(count / (subject.term.count + 1), 1) ** 0.5
                for way, count in zip(_WAYS, counts, strict=True)
            }
            | {
                "uses": np.log1p(subject.uses),
                "given": bool(subject.given),
                "absent": not subject.term.count,
                "corpus_size": np.log10(len(corpus.stream)).clip(5, 8),
            }
        )
    columns = columns | {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    return {f"term.{name}": column.astype(np.float32)[pool.owners] for name, column in columns.items()}
