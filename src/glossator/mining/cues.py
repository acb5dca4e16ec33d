"""The small words around a use that hint at a definition or an expansion, looked up for all uses at once."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.lookup import Term
from glossator.corpus.stream import BREAKS
from glossator.corpus.view import Corpus

# Plain integers: numpy is several times slower with an IntFlag.
PARAGRAPH, BREAK, ARTICLE, QUOTE, OPEN, CLOSE, COMMA, DASH, IS, MEANS, CALLED, AS, FOR, OR, MARK = (
    1 << bit for bit in range(15)
)
ARTICLES = ("a", "an", "the")
QUOTES = ('"', "'", "`", "*")
DASHES = (":", "-", "--", "–", "—", "=")
COPULAS = ("is", "are", "was", "were")
NAMING = ("called", "termed", "named", "dubbed")
_CUES = {
    PARAGRAPH: BREAKS[:1],
    BREAK: BREAKS,
    ARTICLE: (*ARTICLES, "each", "term", "to"),
    QUOTE: QUOTES,
    OPEN: ("(", "["),
    CLOSE: (")", "]"),
    COMMA: (",", ";"),
    DASH: DASHES,
    IS: COPULAS,
    MEANS: ("refers", "refer", "means", "denotes", "represents", "represent", "consists", "describes", "stands"),
    CALLED: NAMING,
    AS: ("known", "referred", "to"),
    FOR: ("for",),
    OR: ("or", "as"),
    MARK: (*BREAKS, *QUOTES, *DASHES, *"()[],;.!?", "and", "or", "which", "that", "in"),
}
_REACH = 3
_TABLES: WeakKeyDictionary[Corpus, Array] = WeakKeyDictionary()


@dataclass(frozen=True)
class Surroundings:
    """Row n of `before` and of `after` has the cues n + 1 tokens from each use, not counting quotes around it."""

    positions: Array
    before: Array
    after: Array


def surroundings(corpus: Corpus, term: Term) -> Surroundings:
    steps = np.arange(_REACH + 1)
    offsets = np.concatenate([-1 - steps, term.length + steps])
    cues = _table(corpus)[corpus.stream.at(term.positions + offsets[:, None])].reshape(2, _REACH + 1, -1)
    before, after = np.where(cues[0, 0] & cues[1, 0] & QUOTE, cues[:, 1:], cues[:, :-1])
    return Surroundings(term.positions, before, after)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_cased_like(written: str, usual: str) -> bool:
    """False where capitals make something else of a term: an option `acpi` beside ACPI, or VFs beside VFS."""
    return written.startswith(usual[1:], 1) if not usual[1:].islower() else not written.isupper()


def words_between(corpus: Corpus, start: int, end: int) -> list[str]:
    """The tokens of a stretch as written, with the names of the breaks."""
    forms = corpus.forms
    return [forms[form] for form in corpus.stream.between(start, end).tolist()]


def _table(corpus: Corpus) -> Array:
    if corpus not in _TABLES:
        table = np.zeros(len(corpus.forms) + 1, np.uint16)  # the last entry takes the words that the corpus lacks
        for cue, words in _CUES.items():
            for word in words:
                table[[corpus.forms.find(spelling) for spelling in {word, word.capitalize()}]] |= cue
        _TABLES[corpus] = table
    return _TABLES[corpus]
