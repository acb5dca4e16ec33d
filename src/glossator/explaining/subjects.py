"""What is known of a term before WordNet is consulted: its uses, its vectors and what the corpus says of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from glossator.base.errors import InputError
from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.corpus.lookup import Term, find, words_of
from glossator.corpus.space import unit
from glossator.corpus.stream import PARAGRAPH_END
from glossator.corpus.vectors import vectors_of
from glossator.corpus.view import Corpus
from glossator.explaining.results import Question
from glossator.grammar.uses import Passage
from glossator.mining import acronyms, definitions
from glossator.results import Example, LongForm
from glossator.text.tokens import tokenize
from glossator.wordnet import stems

_MOST_USES = 400
_DEFINITIONS_READ = 4
_LIKE_CONTEXT = 0.3  # the share of the corpus's uses that join a given context


@dataclass(frozen=True)
class Subject:
    text: str
    term: Term
    word: int
    """Its number in WordNet, or -1."""
    hidden: bool
    pos: str | None
    given: tuple[Example, ...]
    """The user's own sentences."""
    forms: Array
    """The window of each use."""
    vectors: tuple[Array, ...]
    definitions: Sequence[definitions.Definition]
    expansions: tuple[LongForm, ...]

    @property
    def expansion(self) -> str | None:
        return acronyms.main_of(self.expansions)

    @property
    def uses(self) -> int:
        return self.term.count + len(self.given)

    @property
    def erased(self) -> int:
        """The WordNet word that is to take no part, or -1."""
        return self.word if self.hidden else -1


def subject_of(corpus: Corpus, question: Question, hide: bool) -> Subject:
    term, text = find(corpus, question.term), " ".join(question.term.split())
    word = corpus.wordnet.words.find(text.lower().replace("_", " "))
    if word < 0 and term.number >= 0:
        word = int(corpus.term_words[term.number])
    if word < 0 and (lemmas := corpus.wordnet.lemmas(text)) and not (term.count or text.isupper()):
        word = corpus.wordnet.words.find(lemmas[0][0])
    expansions = acronyms.long_forms(corpus, term, text)
    given = [_located(corpus, text, sentence) for sentence in question.contexts]
    forms = corpus.around(term.sample(_MOST_USES), term.length)
    vectors = tuple(matrix[0] for matrix in vectors_of(corpus, [term]))
    found = definitions.definitions(corpus, term, _DEFINITIONS_READ)
    subject = Subject(text, term, word, hide, question.pos, (), forms, vectors, found, expansions)
    if not given:
        return subject
    examples, windows = zip(*given, strict=True)
    likeness = use_vectors(corpus, forms) @ unit(use_vectors(corpus, np.array(windows)).sum(axis=0))
    closest = np.argsort(-likeness, kind="stable")[: round(_LIKE_CONTEXT * len(forms))]
    return narrowed_to(corpus, replace(subject, given=examples), np.sort(closest), np.array(windows))


def narrowed_to(corpus: Corpus, subject: Subject, uses: Array, more: Array | None = None) -> Subject:
    """The subject as some rows of its `forms` show it, and any `more` windows."""
    term, positions = subject.term, subject.term.sample(_MOST_USES)[uses]
    count = round(term.count * len(uses) / max(len(subject.forms), 1))
    term = replace(term, count=count, positions=positions)
    forms = subject.forms[uses] if more is None else np.concatenate([subject.forms[uses], more])
    vectors = tuple(space.embed(corpus.windows(forms)) for space in corpus.spaces)
    found = [definition for definition in subject.definitions if definition.position in positions]
    return replace(subject, term=term, forms=forms, vectors=vectors, definitions=found)


def use_vectors(corpus: Corpus, forms: Array, dimensions: int | None = None) -> Array:
    """A unit vector for the topic of each window."""
    topical = corpus.spaces[1]
    contexts = corpus.windows(forms)
    return unit((topical.surprises[contexts][:, None] @ topical.context_vectors(contexts, dimensions))[:, 0])


def sentences_of(corpus: Corpus, subject: Subject, count: int) -> list[Example]:
    """The user's sentences, then uses from all over the corpus that are neither fragments nor very long."""
    term = subject.term
    spare = term.sample(_MOST_USES)
    cut_short = (subject.forms[: len(spare), REACH - 4 : REACH + 4] == PARAGRAPH_END).sum(axis=1) > 1
    whole = replace(term, positions=spare if cut_short.all() else spare[~cut_short])
    positions = whole.sample(max(count - len(subject.given), 0)).tolist()
    return [*subject.given[:count], *(corpus.example(position, term.length) for position in positions)]


def trimmed(example: Example, reach: int) -> Example:
    """Cut to the whole words within `reach` characters of the term."""
    text, start, end = example.text, example.start, example.end
    first = text.find(" ", start - reach, start) + 1 or start if start > reach else 0
    last = max(text.rfind(" ", end, end + reach), end) if end + reach < len(text) else len(text)
    return replace(example, text=text[first:last], start=start - first, end=end - first)


def _located(corpus: Corpus, text: str, sentence: str) -> tuple[Example, Array]:
    """The term in a user's sentence, and the window of forms around it."""
    start, end = _span(corpus, text, sentence)
    before, after = Passage(sentence).around(start, end)
    forms = [
        form if (form := corpus.forms.find(token)) >= 0 else corpus.forms.find(token.lower())
        for token in before[::-1] + after
    ]
    return Example(sentence, start, end, "<context>", 1), np.array(forms, np.int32)


def _span(corpus: Corpus, text: str, sentence: str) -> tuple[int, int]:
    """Where the term stands: in any case, or else in any inflection, or else as part of a token."""

    def lemmas(word: str) -> set[str]:
        return {word, *(lemma for lemma, _ in (*stems(word), *corpus.wordnet.lemmas(word)))}

    tokens = tokenize(sentence)
    for readings in (lambda word: {word}, lemmas):
        wanted, found = [readings(word.lower()) for word in words_of(text)], [readings(t.text.lower()) for t in tokens]
        for first in range(len(tokens) - len(wanted) + 1):
            if all(own & found[first + place] for place, own in enumerate(wanted)):
                return tokens[first].start, tokens[first + len(wanted) - 1].end
    if part := re.search(re.escape(text), sentence, re.IGNORECASE):
        return part.span()
    raise InputError(f"the context {sentence[:60]!r} does not contain {text!r}; give a sentence that uses the term")
