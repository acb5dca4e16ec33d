"""Describes one term: its spellings, its definition, its senses and its places."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from glossator.base.tables import top
from glossator.corpus.lookup import Term
from glossator.corpus.view import Corpus
from glossator.english.spelling import key_of
from glossator.explaining.results import Explanation
from glossator.glossary.candidates import Candidate
from glossator.glossary.ranking import Ranked
from glossator.glossary.results import Entry, Place
from glossator.mining import acronyms, cues, definitions
from glossator.results import Definition, Example

_SURE_DEFINITION = 0.6
_LEAST_CONFIDENCE = 0.35
_USUAL = 0.1  # of the uses
_READ, _WEIGHED, _NEAR = 20, 4, 1000
_PLACES, _SAMPLE, _EXAMPLES = 3, 200, 4


def entry_of(corpus: Corpus, found: Ranked, explanation: Explanation) -> Entry:
    main, everything = found.candidate.main, found.spellings
    term, *variants = _spellings(corpus, found.candidate)
    acronym = None
    if main.length > 1 or (found.alias and not found.expansion):
        acronym = found.alias.main.text if found.alias else acronyms.acronym(corpus, main)
    sentences = (pair for own in everything.spellings for pair in _defining(corpus, own, found.expansion))
    score, sentence = max(sentences, key=lambda pair: pair[0], default=(0, None))
    # The more uses, the likelier it is that one looks like a definition by chance.
    definition = sentence if score >= min(0.35 + 0.1 * math.log10(everything.count), _SURE_DEFINITION) else None
    senses = () if explanation.weak else explanation.senses
    is_acronym = found.expansion or (term.isupper() and term.lower() not in corpus.wordnet.words)
    return Entry(
        term=term,
        kind="phrase" if main.length > 1 else "acronym" if is_acronym else "word",
        variants=tuple(variants),
        uses=everything.count,
        score=found.score,
        status=explanation.status,
        expansion=found.expansion,
        expansions=acronyms.long_forms(corpus, main),
        acronym=acronym,
        definition=Definition(**vars(definition), confidence=score) if definition else None,
        example=None if definition else _example(corpus, main),
        senses=tuple(sense for sense in senses if sense.confidence >= _LEAST_CONFIDENCE),
        places=_places(corpus, everything),
    )


def _defining(corpus: Corpus, term: Term, expansion: str | None) -> Iterator[tuple[float, Example]]:
    """Defining sentences, weighed by whether they are about the term's main meaning."""
    for found in definitions.definitions(corpus, term, _READ)[:_WEIGHED]:
        example, score = definitions.example(corpus, term, found), found.score
        company = np.diff(term.positions.searchsorted([found.position - _NEAR, found.position + _NEAR])).item()
        if company < min(4, term.count / 20):  # a passing mention of a term that is much used elsewhere
            score *= 0.8
        if expansion and (place := key_of(example.text).find(key_of(expansion))) >= 0:
            adds_nothing = len(example.text) < len(expansion) + len(term.text) + 12
            score = 0 if adds_nothing else score + 0.25 * (place < len(term.text) + 6)
        elif expansion and example.text[: example.start].endswith("(") and example.text[example.end :].startswith(")"):
            score = 0  # the same letters, standing for something else
        yield score, example


def _spellings(corpus: Corpus, candidate: Candidate) -> list[str]:
    """The head word, then the others as written. Capitals alone make a variant only if they are usual."""
    starts, lengths = candidate.uses(_SAMPLE)
    steps = np.arange(lengths.max())
    rows = np.where(steps < lengths[:, None], corpus.stream.at(starts[:, None] + steps), 0)
    _, firsts, times = np.unique(rows, axis=0, return_index=True, return_counts=True)
    written: Counter[str] = Counter()
    for first, count in zip(firsts.tolist(), times.tolist(), strict=True):
        written[corpus.stream.text(starts[first], starts[first] + lengths[first])] = count
    head = candidate.main.text
    shown = {head.lower(): head}
    for text, count in written.most_common():
        is_titled = all(word[1:] == word[1:].lower() for word in re.split("[ -]", text))
        is_usual = not is_titled and count > _USUAL * len(starts)
        if text != head and text[0].isalnum() and (is_usual or not (text.isupper() and head.islower())):
            plain = text.lower() if is_titled and head.islower() else text
            shown.setdefault(text if is_usual else text.lower(), plain)
    return list(dict.fromkeys(shown.values()))


def _example(corpus: Corpus, term: Term) -> Example:
    """A whole sentence of plain prose and of middling length, with the term early in it."""
    positions = term.sample(_EXAMPLES)
    around = cues.surroundings(corpus, term)
    opens = (around.before[0] | around.before[1] * (around.before[0] & cues.ARTICLE > 0)) & cues.BREAK > 0
    subjects = term.positions[opens & (around.after[0] & cues.MARK == 0)]
    positions = np.r_[positions, replace(term, positions=subjects).sample(_EXAMPLES)]
    examples = [corpus.example(position, term.length) for position in positions.tolist()]

    def merit(example: Example) -> float:
        text = example.text
        whole = text[0].isupper() + text.endswith(".")
        plain = sum(word.rstrip(",.").isalpha() for word in text.split()) / len(text.split())
        return float(whole + 3 * plain - abs(np.log(len(text) / 120)) - example.start / 150)

    return max(examples, key=merit)


def _places(corpus: Corpus, candidate: Candidate) -> tuple[Place, ...]:
    stream, positions = corpus.stream, np.sort(np.concatenate([term.positions for term in candidate.spellings]))
    documents, firsts, counts = np.unique(stream.document_of(positions), return_index=True, return_counts=True)
    best = top(counts, _PLACES)
    lines = stream.run_lines[stream.runs(positions[firsts[best]])].tolist()
    uses = np.rint(counts[best] * candidate.count / len(positions)).astype(int).tolist()  # the index may hold a sample
    return tuple(map(Place, (stream.documents[number] for number in documents[best]), lines, uses))
