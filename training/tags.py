"""Fits the tables that tell parts of speech, inflections and phrases, to SemCor, MASC and commands made of examples."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from glossator import Model
from glossator.base.tables import Array
from glossator.corpus.contexts import REACH
from glossator.english.frequencies import rate_of
from glossator.english.tagging import INFLECTIONS, ROWS, Tagger, table
from glossator.grammar.target import Target
from glossator.grammar.uses import Parser, Passage
from glossator.ranking import Features, weights
from glossator.wordnet import POS, open_wordnet
from training import masc, semcor
from training.data import Data
from training.linear import fit_table, quantised
from training.semcor import Tagged

_REQUESTS = Path(__file__).with_name("requests.txt")
_MARK = re.compile(r"\[(\w+)/(\w)\]")
_RARE = 1e-5  # such words are misspelt, to stand for those that WordNet lacks
_LEVELS = 20
_OPENINGS = (
    *("Please", "please", "Can you", "could you please", "Now", "Then", "Just", "Kindly", "Let's", "First,"),
    *("help me", "Hey,", "If it fails,", "Stop it and", "I want to", "how do I"),
)
_OBJECT = re.compile(r" (?:the|an?|my|your|this|these|all|me|it|them|some) ")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|be|been|ha(?:ve|s|d|ving)) (?:not )?$")
_PENN = {"NN": "", "NNS": "s", "VB": "", "VBP": "", "VBD": "ed", "VBN": "en"}
_OPEN = {"n": ("", "s"), "v": ("", "ed", "en")}


class TagCase(NamedTuple):
    cues: list[int]
    allowed: list[bool]
    right: int
    is_held: bool


def fit(data: Data) -> None:
    """Every tenth document is held out, for the figures."""
    parser = Parser(data.model("general").corpus)
    prose, modern = semcor.read(data.root / "semcor", "12"), masc.read(data.root / "masc_tagged")
    # MASC calls a participle a verb even where WordNet has an adjective for it.
    words = prose + [word for word in modern if word.penn not in ("VBN", "VBG") or _follows_auxiliary(word.target)]
    commands = [] if data.smoke else list(_commands(parser))
    tables = {
        "pos": _fit_choices("part of speech", list(_pos_choices(parser.tagger, words + commands))),
        "inflection": _fit_choices(
            "inflection", list(_inflection_choices(parser, _inflected(parser.tagger, prose, modern)))
        ),
    }
    weights.save("tags", tables)  # the cues of a phrase include its first word's tag
    weights.save("tags", tables | {"phrase": _fit_phrases(parser, prose)})
    targets, right = _requests()
    found = [use.pos for use in parser.uses(targets)]
    print(f"part of speech in requests and commands: {np.mean(np.array(found) == right):.3f} of {len(right)}")


def probe(model: Model) -> dict[str, Features]:
    tagger, columns = Tagger(model.wordnet), []
    for target in _requests()[0]:
        around = Passage(target.text).around(target.start, target.end)
        pos = table("pos")[tagger.word_cues(target.word, *around)].sum(axis=0)
        inflection = table("inflection")[tagger.inflection_cues(target.word, "v", *around)].sum(axis=0)
        phrase = table("phrase")[tagger.phrase_cues(["take", "off"], *around)].sum()
        columns.append([*pos, *inflection, phrase])
    names = [*POS, *(f"-{ending}" for ending in INFLECTIONS), "phrase"]
    return {"tags": {f"score.{name}": column for name, column in zip(names, np.array(columns).T, strict=True)}}


def sample(root: Path) -> None:
    semcor.sample(root, open_wordnet(None))
    masc.sample(root)


def _requests() -> tuple[list[Target], list[str]]:
    targets, right = [], []
    for line in _REQUESTS.read_text(encoding="utf-8").splitlines()[1:]:
        for mark in _MARK.finditer(line):
            start = len(_MARK.sub(r"\1", line[: mark.start()]))
            targets.append(Target(_MARK.sub(r"\1", line), start, start + len(mark[1])))
            right.append(mark[2])
    return targets, right


def _commands(parser: Parser) -> Iterator[Tagged]:
    """Prose has few commands, and WordNet's examples many. Each is also made into a request.

    Where an object follows, a verb that is more often a noun stands in too: "book the", "text me".
    """
    wordnet, chance = parser.corpus.wordnet, random.Random(0)
    nouns, verbs = wordnet.stored.arrays["word_weights"].T[:2]
    unlikely = [wordnet.words[word] for word in np.flatnonzero((nouns > verbs) & (verbs > 0)).tolist()]
    unlikely = [word for word in unlikely if word.isalpha() and rate_of(word) > _RARE]
    for word in semcor.examples(wordnet):
        target = word.target
        if target.pos == "v" and target.start == 0 and target.word.lower() == target.lemma:
            rest = target.text[target.end :]
            for verb in (target.lemma, *([chance.choice(unlikely)] if _OBJECT.match(rest) else [])):
                opening = chance.choice(_OPENINGS) + " "
                for before, form in (("", verb), ("", verb.capitalize()), (opening, verb)):
                    command = Target(before + form + rest, len(before), len(before + form), "v")
                    yield Tagged(command, None, semcor.EXAMPLES)


def _in_passages(words: Sequence[Tagged]) -> Iterator[tuple[Passage, list[Tagged]]]:
    for text, group in groupby(words, lambda word: word.target.text):
        yield Passage(text), list(group)


def _is_held(word: Tagged) -> bool:
    return word.document % 10 == 0


def _pos_choices(tagger: Tagger, words: Sequence[Tagged]) -> Iterator[TagCase]:
    for passage, group in _in_passages(words):
        for word in group:
            target = word.target
            text, options = target.word, tagger.options(target.word)
            if len(options) == 1 and text.isalpha() and rate_of(text.lower()) < _RARE:
                text, options = text[0] + "qx" + text[1:], POS
            if len(options) > 1 and target.pos in options:
                cues = tagger.word_cues(text, *passage.around(target.start, target.end))
                yield TagCase(cues, [pos in options for pos in POS], POS.index(target.pos), _is_held(word))


def _follows_auxiliary(target: Target) -> bool:
    return bool(_AUXILIARY.search(target.text[: target.start]))


def _inflected(tagger: Tagger, prose: Sequence[Tagged], modern: Sequence[Tagged]) -> list[Tagged]:
    """MASC's tags are partly a program's, which mistakes "lay" and its like. SemCor's lemmas tell those."""
    words = [word for word in modern if word.penn in _PENN and not tagger.is_two_verbs(word.target.word)]
    for word in prose:
        target = word.target
        if target.pos == "v" and target.lemma and tagger.is_two_verbs(target.word):
            past = "VBN" if _follows_auxiliary(target) else "VBD"
            words.append(replace(word, penn="VB" if target.lemma == target.word.lower() else past))
    return words


def _inflection_choices(parser: Parser, words: Sequence[Tagged]) -> Iterator[TagCase]:
    """A form that shows its inflection stands for those that do not."""
    for passage, group in _in_passages(words):
        for word in group:
            target, right = word.target, _PENN[word.penn]
            form, pos = target.word.lower(), target.pos
            lemmas = parser.lemmas(form, pos)
            options = {option for lemma in lemmas for option in parser.inflector.inflections(form, lemma, pos)}
            if right not in options or lemmas[0] in ("be", "have", "do"):
                continue
            around = passage.around(target.start, target.end)
            # A held-out word is asked as users ask it.
            is_asked = _is_held(word) or parser.tagger.is_two_verbs(form)
            allowed = options if is_asked else _OPEN[pos]
            if len(allowed) > 1:
                cues = parser.tagger.inflection_cues(form, pos, *around)
                yield TagCase(cues, [one in allowed for one in INFLECTIONS], INFLECTIONS.index(right), _is_held(word))


def _fit_choices(name: str, choices: Sequence[TagCase]) -> Array:
    cues, allowed, right, held = map(np.array, zip(*choices, strict=True))
    fitted, width = np.flatnonzero(~held), allowed.shape[1]

    def errors(table: Array, examples: Array) -> tuple[Array, Array]:
        rows = fitted[examples]
        shares = softmax(np.where(allowed[rows], table[cues[rows]].sum(axis=1), -99), axis=1)
        slopes = shares - np.eye(width)[right[rows]]
        erring = np.abs(slopes).max(axis=1) > 0.01
        return cues[rows[erring]], slopes[erring]

    steps, _ = quantised(fit_table((ROWS, width), len(fitted), errors, 3, 0.2, 1), _LEVELS)
    guesses = np.where(allowed[held], steps[cues[held]].sum(axis=1), -9999).argmax(axis=1)
    print(f"{name}, of held-out words that can have several: {(guesses == right[held]).mean():.3f}", flush=True)
    return steps


def _fit_phrases(parser: Parser, words: Sequence[Tagged]) -> Array:
    examples = []
    for passage, group in _in_passages(words):
        tagged = {(word.target.start, word.target.end) for word in group}
        for at in range(REACH, len(passage.tokens) - REACH):
            for length in parser.phrases(passage, at):
                span = passage.starts[at], passage.ends[at + length - 1]
                own = parser.tagger.phrase_cues(passage.tokens[at : at + length], *passage.around(*span))
                examples.append((own, span in tagged, _is_held(group[0])))
    cues, right, held = map(np.array, zip(*examples, strict=True))
    fitted = np.flatnonzero(~held)

    def errors(table: Array, examples: Array) -> tuple[Array, Array]:
        rows = fitted[examples]
        return cues[rows], expit(table[cues[rows]].sum(axis=1)) - right[rows]

    steps, _ = quantised(fit_table((ROWS,), len(fitted), errors, 6, 0.3, 1), _LEVELS)
    print(f"phrase or not, held out: {((steps[cues].sum(axis=1) > 0) == right)[held].mean():.3f}")
    return steps
