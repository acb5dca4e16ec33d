"""A spaCy component that puts senses and substitutes on tokens and spans: `nlp.add_pipe("glossator", config=...)`.

spaCy imports this module whenever it makes a pipeline, so the library itself is imported only once it is wanted.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from glossator.base.errors import InputError

if TYPE_CHECKING:
    from glossator.grammar.target import Target
    from glossator.results import Sense
    from glossator.substituting.results import Substitute

SPANS = "glossator"
"""The key in `Doc.spans` of the words and phrases that were read."""
_POS = {"NOUN": "n", "PROPN": "n", "X": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_TARGETS = 1024  # at a time


@Language.factory(
    "glossator",
    default_config={"model": None, "senses": 3, "substitutes": 5, "encoder": True},
    assigns=["doc.spans", "token._.senses", "token._.substitutes", "span._.senses", "span._.substitutes"],
)
def make_component(
    nlp: Language, name: str, model: str | None, senses: int, substitutes: int, encoder: bool
) -> "Component":
    return Component(model, senses, substitutes, encoder)


class Component:
    """Gives each content word and WordNet phrase up to so many `senses` and `substitutes`; 0 saves that work."""

    def __init__(self, path: str | None, senses: int, substitutes: int, encoder: bool) -> None:
        from glossator.api import load
        from glossator.grammar.uses import Parser

        if min(senses, substitutes) < 0:
            raise InputError("senses and substitutes are counts; give 0 or more")
        self.model = load(path, encoder=encoder)
        self.model.corpus.require_english("the spaCy component")
        self._parser = Parser(self.model.corpus)
        self._path, self._senses, self._substitutes, self._encoder = path, senses, substitutes, encoder
        add_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the model for itself."""
        return Component, (self._path, self._senses, self._substitutes, self._encoder)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for some in minibatch((pair for doc in batch for pair in self._targets(doc)), _TARGETS):
                self._annotate(*zip(*some, strict=True))
            yield from batch

    def _targets(self, doc: Doc) -> list[tuple[Span, "Target"]]:
        """Each is set in its sentence alone, since a substitute comes with a copy of its target's text."""
        from glossator.base.limits import check_text

        text, is_tagged, found = check_text(doc.text, "the text"), doc.has_annotation("POS"), []
        sentences: dict[tuple[int, int], str] = {}
        for use in self._parser.content(text):
            word, (first, last) = use.target, use.sentence
            span = doc.char_span(word.start, word.end)
            if span is None:  # spaCy has it as a part of a token
                continue
            pos = _POS.get(span[0].pos_) if is_tagged and len(span) == 1 else use.pos
            if pos:
                sentence = sentences.setdefault(use.sentence, text[first:last])
                found.append(
                    (span, replace(word, text=sentence, start=word.start - first, end=word.end - first, pos=pos))
                )
        doc.spans[SPANS] = [span for span, _ in found]
        return found

    def _annotate(self, spans: tuple[Span, ...], targets: tuple["Target", ...]) -> None:
        # Only plain data is stored, so that a Doc can be saved or sent between processes.
        notes: list[dict[str, Any]] = [{"senses": [], "substitutes": []} for _ in spans]
        if self._senses:
            for note, reading in zip(notes, self.model.disambiguate_many(targets, top=self._senses), strict=True):
                note["senses"] = [sense.to_dict() for sense in reading.senses]
        if self._substitutes:
            for note, found in zip(notes, self.model.substitute_many(targets, top=self._substitutes), strict=True):
                note["substitutes"] = [[one.text, one.lemma, one.score] for one in found.substitutes]
        for span, note in zip(spans, notes, strict=True):
            for place, token in enumerate(span):
                token._.glossator = {**note, "place": place, "length": len(span)}


def add_extensions() -> None:
    """Define `._.senses` and `._.substitutes`. Call it to read saved Docs where there is no pipeline."""
    Token.set_extension("glossator", default=None, force=True)
    for kind in (Token, Span):
        kind.set_extension("senses", getter=_senses, force=True)
        kind.set_extension("substitutes", getter=_substitutes, force=True)


def _senses(part: Token | Span) -> tuple["Sense", ...]:
    """A token of a phrase has the phrase's senses."""
    from glossator.results import Reason, Sense

    note = part._.glossator if isinstance(part, Token) else _note(part)
    senses = []
    for sense in note["senses"] if note else ():
        reasons = tuple(Reason(reason["kind"], tuple(reason["items"])) for reason in sense["reasons"])
        lists = {"words": tuple(sense["words"]), "hypernyms": tuple(sense["hypernyms"]), "reasons": reasons}
        senses.append(Sense(**sense | lists))
    return tuple(senses)


def _substitutes(part: Token | Span) -> tuple["Substitute", ...]:
    """A token of a phrase has none: the phrase's would not fit in its place."""
    from glossator.substituting.results import Substitute

    note = _note(part.doc[part.i : part.i + 1] if isinstance(part, Token) else part)
    return tuple(Substitute(*fields) for fields in note["substitutes"]) if note else ()


def _note(span: Span) -> dict[str, Any] | None:
    """What is stored for exactly these tokens."""
    note = span[0]._.glossator if len(span) else None
    return note if note and (note["place"], note["length"]) == (0, len(span)) else None
