"""Describes one term: its spellings, its definition, its senses and its places."""

from collections.abc import Sequence

import numpy as np

from glossator.base.tables import top
from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.english.spelling import key_of
from glossator.explaining.results import Explanation
from glossator.glossary.results import Entry, Place
from glossator.glossary.terms.finder import FoundTerm, TermFinder
from glossator.glossary.terms.naming import variants_of
from glossator.mining import acronyms
from glossator.mining.defining.finder import SURE, DefiningPassage
from glossator.mining.defining.wording import as_sentence
from glossator.mining.uses import Uses
from glossator.results import Definition, Example

PASSAGES = 5
_LEAST_CONFIDENCE = 0.35  # of a sense that is shown
_SURE_SENSE = 0.8
_PLACES = 3


def entries_of(finder: TermFinder, terms: Sequence[FoundTerm], explanations: Sequence[Explanation]) -> list[Entry]:
    if not terms:
        return []
    uses, counts = zip(*map(finder.located, terms), strict=True)
    passages = finder.definitions.best(Uses.joined(uses), PASSAGES)
    return [_entry(finder, *parts) for parts in zip(terms, uses, counts, passages, explanations, strict=True)]


def _entry(
    finder: TermFinder,
    term: FoundTerm,
    uses: Uses,
    count: int,
    passages: Sequence[DefiningPassage],
    explanation: Explanation,
) -> Entry:
    corpus, expansion = finder.corpus, explanation.expansion
    acronym = None
    if not expansion:
        acronym = term.alias.text if term.alias else acronyms.acronym(corpus, find(corpus, term.text))
    # Spelling an acronym out does not yet say what it means.
    passages = [passage for passage in passages if key_of(passage.gloss) != key_of(expansion or "")]
    is_sure = bool(passages) and passages[0].chance >= SURE
    definition = passages[0].definition if is_sure else _from_wordnet(term.text, explanation)
    is_acronym = expansion or (term.text.isupper() and term.text.lower() not in corpus.wordnet.words)
    senses = () if explanation.weak else explanation.senses
    return Entry(
        term=term.text,
        kind="phrase" if " " in term.text and not expansion else "acronym" if is_acronym else "word",
        variants=variants_of(finder.reader, term.text, term.uses),
        uses=count,
        score=term.score,
        status=explanation.status,
        expansion=expansion,
        expansions=explanation.expansions,
        acronym=acronym,
        definition=definition,
        example=None if is_sure else _example(corpus, uses, passages),
        senses=tuple(sense for sense in senses if sense.confidence >= _LEAST_CONFIDENCE),
        places=_places(corpus, uses, count),
        passages=tuple(passage.definition for passage in passages),
    )


def _from_wordnet(term: str, explanation: Explanation) -> Definition | None:
    """The gloss of the term's own sense, if that is surely the one that the corpus means."""
    if explanation.status != "listed" or not explanation.senses:
        return None
    sense = explanation.senses[0]
    is_own = key_of(term) in {key for word in sense.words for key in (key_of(word), key_of(word + "s"))}
    if not is_own or sense.confidence < _SURE_SENSE:
        return None
    return Definition(as_sentence(sense.definition), 0, 0, "", 0, "wordnet", sense.confidence)


def _example(corpus: Corpus, uses: Uses, passages: Sequence[DefiningPassage]) -> Example:
    """The sentence that comes nearest to a definition."""
    for shown in (passage.definition for passage in passages):
        if shown.start < shown.end:
            return Example(shown.text, shown.start, shown.end, shown.file, shown.line)
    return corpus.example(uses.starts.item(0), uses.ends.item(0) - uses.starts.item(0))


def _places(corpus: Corpus, uses: Uses, count: int) -> tuple[Place, ...]:
    stream = corpus.stream
    documents, firsts, counts = np.unique(stream.document_of(uses.starts), return_index=True, return_counts=True)
    best = top(counts, _PLACES)
    lines = stream.run_lines[stream.runs(uses.starts[firsts[best]])].tolist()
    estimates = np.rint(counts[best] * count / len(uses)).astype(int).tolist()  # the uses may be a sample
    return tuple(map(Place, (stream.documents[number] for number in documents[best]), lines, estimates))
