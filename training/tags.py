"""Fits the table that tells parts of speech and phrases."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from linear import fit_table, quantised
from scipy.special import expit, softmax
from semcor import Tagged

from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.english.tagging import PHRASE, ROWS
from glossator.grammar.uses import Parser, Passage
from glossator.ranking.ranker import WEIGHTS
from glossator.wordnet.names import POS

_RARE = 1000  # uses in the corpus; such words are misspelt, to stand for those that WordNet lacks


def _commands(parser: Parser) -> Iterator[tuple[str, Passage]]:
    """SemCor has few sentences that start with a verb, and WordNet's examples many."""
    wordnet = parser.corpus.wordnet
    for synset in np.flatnonzero(wordnet.synset_pos == POS.index("v")).tolist():
        for line in wordnet.examples[synset].splitlines():
            word = line.partition(" ")[0]
            if wordnet.words.find(word.lower()) in wordnet.synset_words[synset] and parser.tagger.options(word) != "v":
                yield word.capitalize(), Passage(line.capitalize())


def fit_tags(parser: Parser, words: Sequence[Tagged]) -> None:
    """Every tenth document is held out, for the figures."""
    tagger, tags, phrases = parser.tagger, [], []
    for (text, document), group in groupby(words, lambda word: (word.target.text, word.document)):
        passage, targets = Passage(text), {(word.target.start, word.target.end): word.target for word in group}
        for span, target in targets.items():
            options = tagger.options(target.word)
            if len(options) > 1 and target.pos in options:
                cues = tagger.word_cues(target.word, *passage.around(*span))
                tags.append((cues, [pos in options for pos in POS], POS.index(target.pos), document % 10 > 0))
            elif len(options) == 1 and target.word.isalpha() and parser.count(target.word) < _RARE:
                cues = tagger.word_cues(target.word[0] + "qx" + target.word[1:], *passage.around(*span))
                tags.append((cues, [True] * len(POS), POS.index(target.pos), document % 10 > 0))
        for at in range(REACH, len(passage.tokens) - REACH):
            for length in parser.phrases(passage, at):
                phrases.append((passage, at, length, targets, document % 10 > 0))

    for word, passage in _commands(parser):
        cues = tagger.word_cues(word, *passage.around(0, len(word)))
        tags.append((cues, [pos in tagger.options(word) for pos in POS], POS.index("v"), True))

    cues, allowed, right, seen = map(np.array, zip(*tags, strict=True))
    fitted = np.flatnonzero(seen)

    def tag_errors(table: Array, examples: Array) -> tuple[Array, Array]:
        rows = fitted[examples]
        shares = softmax(np.where(allowed[rows], table[cues[rows]].sum(axis=1), -99), axis=1)
        return cues[rows], shares - np.eye(len(POS))[right[rows]]

    table = np.zeros((ROWS, PHRASE + 1), np.int8)
    table[:, :PHRASE] = quantised(fit_table((ROWS, len(POS)), len(fitted), tag_errors, 4, 0.2, 1), 20)[0]
    guesses = np.where(allowed, table[cues, :PHRASE].sum(axis=1), -9999).argmax(axis=1)
    print(f"part of speech, of held-out words that can have several: {(guesses == right)[~seen].mean():.3f}")
    np.savez_compressed(WEIGHTS / "tags.npz", table=table)  # the cues of a phrase include its first word's tag

    examples = []
    for passage, at, length, targets, is_seen in phrases:
        span = passage.starts[at], passage.ends[at + length - 1]
        own = tagger.phrase_cues(passage.tokens[at : at + length], *passage.around(*span))
        examples.append((own, span in targets, is_seen))
    cues, right, seen = map(np.array, zip(*examples, strict=True))
    fitted = np.flatnonzero(seen)

    def phrase_errors(table: Array, examples: Array) -> tuple[Array, Array]:
        rows = fitted[examples]
        return cues[rows], expit(table[cues[rows]].sum(axis=1)) - right[rows]

    table[:, PHRASE] = quantised(fit_table((ROWS,), len(fitted), phrase_errors, 6, 0.3, 1), 20)[0]
    print(f"phrase or not, held out: {((table[cues, PHRASE].sum(axis=1) > 0) == right)[~seen].mean():.3f}")
    np.savez_compressed(WEIGHTS / "tags.npz", table=table)
