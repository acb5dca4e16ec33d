"""One-way rules from a piece of jargon to a plainer word for its kind: daemon finds process."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from glossator.corpus.lookup import find
from glossator.exporting.results import Rule
from glossator.synonyms.evidence import is_contrasted, words_in

if TYPE_CHECKING:
    from glossator.model import Model

_SENSES, _NEAREST = 5, 15
_LEAST_SHARE = 0.25  # of the first sense's confidence


def rules(model: "Model", terms: Sequence[str]) -> Iterator[Rule]:
    """The word must name one of the term's likely senses, and also be used like the term."""
    corpus = model.corpus
    for explanation in model.explain_many(terms, top=_SENSES):
        term = find(corpus, explanation.term)
        # WordNet seldom has one right sense for an everyday word in a new meaning, so several count.
        senses = explanation.senses[: {"new": _SENSES, "unknown": 1, "listed": 0}[explanation.status]]
        likely = (sense for sense in senses if sense.confidence >= _LEAST_SHARE * senses[0].confidence)
        named = {word for sense in likely for word in sense.words}
        for near in model.similar(explanation.term, top=_NEAREST).neighbours:
            is_plainer = near.uses > term.count and near.term not in words_in(term.text)
            if near.term in named and is_plainer and not is_contrasted(corpus, term, find(corpus, near.term)):
                yield Rule(explanation.term, near.term, "broader", False, term.count + near.uses)
