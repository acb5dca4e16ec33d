"""Chooses the option closest in meaning to a term, from their vectors and from how well its senses explain the term."""

from collections.abc import Sequence

import numpy as np

from glossator.base.errors import InputError
from glossator.base.tables import Array, offsets_of
from glossator.corpus.lookup import find, why_absent
from glossator.corpus.vectors import vectors_of
from glossator.explaining.gathering import Gatherer
from glossator.explaining.results import Choice, Question
from glossator.explaining.subjects import Subject, subject_of
from glossator.ranking import Ranker, log_shares
from glossator.senses.inventory import Inventory
from glossator.wordnet import WordNet

Asked = tuple[str, Sequence[str]]
_BATCH = 64
_OF_SENSES = (
    "corpus.score",
    "kin.score",
    "corpus.below",
    "corpus.above",
    "words.best",
    "gloss.topical",
    "parents.best",
)
_LINKS = ("same", "step", "two_steps", "gloss", "antonym")


def choose(gatherer: Gatherer, questions: Sequence[Asked], hide: bool) -> list[Choice]:
    corpus, ranker, choices = gatherer.inventory.corpus, Ranker.named("choose"), []
    if not all(options for _, options in questions):
        raise InputError("there are no options to choose from; give at least one")
    for start in range(0, len(questions), _BATCH):
        some = questions[start : start + _BATCH]
        evidence = option_evidence(gatherer, some, hide)
        offsets = offsets_of([len(options) for _, options in some])
        informed = (evidence["informed"] > 0) | (sum(evidence[name] for name in _LINKS) > 0)
        shares = np.exp(log_shares(np.where(informed, ranker.scores(evidence), -50), offsets))
        for (term, options), own, has in zip(
            some, *(np.split(x, offsets[1:-1]) for x in (shares, informed)), strict=True
        ):
            scores = tuple(round(share, 4) if known else None for share, known in zip(own.tolist(), has, strict=True))
            if has.any():
                choices.append(Choice(term, options[int(own.argmax())], tuple(options), scores))
            else:
                absent = options[0] if find(corpus, term).count else term
                choices.append(Choice(term, None, tuple(options), scores, why_absent(corpus, absent)))
    return choices


def option_evidence(gatherer: Gatherer, questions: Sequence[Asked], hide: bool) -> dict[str, Array]:
    inventory, corpus, wordnet = gatherer.inventory, gatherer.inventory.corpus, gatherer.inventory.wordnet
    # What WordNet says of the term itself comes in only through the links below.
    subjects = [subject_of(corpus, Question(term), hide=True) for term, _ in questions]
    owners = np.arange(len(questions)).repeat([len(options) for _, options in questions])
    texts = [option for _, options in questions for option in options]
    terms, words = [find(corpus, text) for text in texts], [_words(wordnet, text) for text in texts]
    options = np.arange(len(texts)).repeat([len(own) for own in words])
    at, senses = wordnet.word_senses.take(np.concatenate(words))
    options, synsets = options[at], wordnet.sense_synset[senses]
    gathered = gatherer.gather(subjects, more=[(owners[options], synsets)])
    gathered.rank()
    places = gathered.pool.place(owners[options], synsets)
    uses, counts = np.array([subject.uses for subject in subjects])[owners], np.array([term.count for term in terms])
    evidence = {"uses": np.log1p(uses), "count": np.log1p(counts)}
    evidence["informed"] = (uses > 0) & (counts + np.bincount(options, places < len(gathered.pool), len(texts)) > 0)
    for name in _OF_SENSES:
        floor = -10.0 if name.startswith(("corpus", "kin")) else 0.0
        values, evidence[name] = np.append(gathered.evidence[name], floor)[places], np.full(len(texts), floor)
        np.maximum.at(evidence[name], options, values)
    for number, (space, vectors) in enumerate(zip(corpus.spaces, vectors_of(corpus, terms), strict=True)):
        cosines = np.vecdot(np.array([subject.vectors[number] for subject in subjects])[owners], vectors)
        # A cosine means more beside the term's others, and beside the option's own.
        theirs = space.cosines(vectors, corpus.known_rows)
        ours = gathered.nearness.tables[number][owners, : corpus.known_rows]
        evidence[space.view.name] = cosines
        for side, table in (("ours", ours), ("theirs", theirs)):
            evidence[f"{space.view.name}.{side}"] = np.log1p((table > cosines[:, None]).sum(axis=1))
    links = [_links(inventory, subjects[owner], own) for owner, own in zip(owners, words, strict=True)]
    return evidence | dict(zip(_LINKS, np.array(links).T * (not hide), strict=True))


def _words(wordnet: WordNet, text: str) -> Array:
    return np.array(sorted({wordnet.words.find(lemma) for lemma, _ in wordnet.lemmas(text)}), int)


def _links(inventory: Inventory, subject: Subject, words: Array) -> list[float]:
    """How closely WordNet joins the term to an option's words, in the order of _LINKS."""
    wordnet = inventory.wordnet
    own = _words(wordnet, subject.text)
    ours, theirs = (wordnet.sense_synset[wordnet.word_senses.take(side)[1]] for side in (own, words))

    def near(synsets: Array) -> Array:
        relations = (inventory.up, wordnet.related("also"), wordnet.related("pertainym"))
        return np.concatenate([relation.take(synsets)[1] for relation in relations])

    def meet(some: Array, others: Array) -> float:
        return float(not set(some.tolist()).isdisjoint(others.tolist()))

    return [
        meet(ours, theirs),
        max(meet(near(ours), theirs), meet(ours, near(theirs))),
        meet(near(ours), near(theirs)),
        meet(wordnet.gloss_words.take(ours)[1], words) + meet(wordnet.gloss_words.take(theirs)[1], own),
        meet(wordnet.antonyms.take(own)[1], words),
    ]
