"""One variant of the first paper's method on one corpus: from a question to the activities of the top layer."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from glossator.base.tables import Array
from glossator.corpus.lookup import Term, find, term_number, why_absent, words_of
from glossator.corpus.view import Corpus
from glossator.papers.nearness import NearWords
from glossator.papers.network import Network, Stimulus
from glossator.papers.settings import NetworkSettings
from glossator.papers.vocabulary import NetworkVocabulary
from glossator.wordnet.names import POS

_BATCH = 16  # questions; the activities of more would not stay in the processor's cache


@dataclass(frozen=True)
class Posed:
    """A question, with what the network is told about it."""

    text: str
    term: Term
    erased: Array  # WordNet's words
    options: list[Array]  # the nodes of each
    stimulus: Stimulus


@dataclass(frozen=True)
class Layers:
    corpus: Corpus
    vocabulary: NetworkVocabulary
    nearness: NearWords
    settings: NetworkSettings

    def pose(self, text: str, hide: bool, pos: str | None = None, options: Sequence[str] = ()) -> Posed:
        vocabulary, term = self.vocabulary, find(self.corpus, text)
        erased = self.words(text) if hide else np.empty(0, np.int64)
        places = vocabulary.places(erased)
        words = [np.setdiff1d(self.words(option), erased) for option in options]
        nodes = [vocabulary.tags[vocabulary.places(own)].indices for own in words]
        kept = np.ones(len(vocabulary.words), np.float32)
        kept[places] = 0
        parts = self._shared_pos(options) if options and self.settings.constraint == "pos" else [pos]
        allowed = (kept @ vocabulary.tags > 0) & np.any([vocabulary.synsets[part] >= 0 for part in parts], axis=0)
        if self.settings.constraint == "candidates":
            allowed &= np.isin(np.arange(len(allowed)), np.concatenate(nodes))
        features = self.nearness.measured(term) if self.settings.method == "ngd" else self.nearness.features(term)
        return Posed(text, term, erased, nodes, Stimulus(features, places, allowed))

    def words(self, text: str) -> Array:
        """The WordNet words that a text is: as it is spelt, and as the corpus folds it."""
        corpus, tokens = self.corpus, words_of(text)
        number = term_number(corpus, tokens)
        spelt = corpus.wordnet.sense_word[corpus.wordnet.senses(" ".join(text.split()))]
        words = np.union1d(spelt, corpus.term_words[[number] if number >= 0 else []])
        return words[words >= 0]

    def settled(self, questions: Iterable[Posed]) -> Iterator[tuple[Posed, Array]]:
        """Each question with its last activities; NaN for a node that takes no part."""
        waiting = iter(questions)
        while batch := list(islice(waiting, _BATCH)):
            for question, activities in zip(batch, deque(self.steps(batch), 1)[0].T, strict=True):
                yield question, np.where(question.stimulus.allowed, activities, np.nan)

    def steps(self, questions: Sequence[Posed]) -> Iterator[Array]:
        """The activities after each iteration, node by question. First-order NGD stops at its input."""
        stimuli = [question.stimulus for question in questions]
        if self.settings.method == "ngd":
            return iter([np.stack([stimulus.features for stimulus in stimuli], axis=1)])
        return Network(self.vocabulary.tags, self.nearness.lists, self.settings).run(stimuli)

    def why_silent(self, question: Posed) -> str:
        """Why no node is active."""
        if not question.term.count:
            return why_absent(self.corpus, question.text)
        return f"the words near {question.text!r} excite none of the candidates; add more text, or leave out the method"

    def _shared_pos(self, options: Sequence[str]) -> list[str]:
        """The parts of speech that most options can have. The question word may be hidden, so it has no say."""
        votes = Counter(pos for option in options for pos in {pos for _, pos in self.corpus.wordnet.lemmas(option)})
        return [pos for pos in POS if votes[pos] == max(votes.values(), default=0)]
