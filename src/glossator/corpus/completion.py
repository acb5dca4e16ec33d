"""The terms that start with what has been typed so far."""

from dataclasses import dataclass

import numpy as np

from glossator.base.limits import LONGEST_TERM, check_text
from glossator.base.tables import LOWER_BYTES, top
from glossator.corpus.kinds import Kind
from glossator.corpus.view import Corpus
from glossator.results import Result
from glossator.text.clean import clean


@dataclass(frozen=True)
class Completion(Result):
    term: str
    uses: int
    in_wordnet: bool


def complete(corpus: Corpus, prefix: str, count: int) -> list[Completion]:
    """An exact match comes first, then the commonest. A space at the end asks for phrases."""
    typed = clean(check_text(prefix, "the prefix", LONGEST_TERM)).lower()
    wanted = (" ".join(typed.split()) + " " * (typed.lstrip()[-1:].isspace())).encode(errors="replace")
    keys = corpus.keys.text
    terms = np.flatnonzero((keys.lengths > len(wanted)) & (corpus.kinds & Kind.EMPTY == 0) & (corpus.counts > 0))
    for place, byte in enumerate(wanted):
        terms = terms[LOWER_BYTES[keys.values[keys.offsets[terms] + place]] == byte]
    is_exact = keys.lengths[terms] == len(wanted) + 1  # a key ends in a NUL
    best = terms[top(corpus.counts[terms] + is_exact * float(len(corpus.stream)), count)].tolist()
    return [Completion(corpus.names[n], int(corpus.counts[n]), bool(corpus.term_words[n] >= 0)) for n in best]
