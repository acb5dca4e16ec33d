"""Words tagged with their senses: SemCor (Miller et al. 1993) in NLTK's XML, and WordNet's own examples."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from glossator.grammar.target import Target
from glossator.wordnet import POS, WordNet

EXAMPLES = -1
"""The document of WordNet's examples."""
PENN_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_KEY_POS = dict(zip("12345", "nvara", strict=True))
GLUED = re.compile(r"[.,;:?!)%]+|'s|n't|'(?:re|ve|ll|d|m)?")
_WORD = re.compile(r"\w+(?:-\w+)*")


@dataclass(frozen=True)
class Tagged:
    target: Target
    key: str | None
    document: int
    penn: str = ""
    """The Penn Treebank's tag, where it tells the inflection."""


def read(folder: Path, parts: str = "12v") -> list[Tagged]:
    """Every noun, verb, adjective and adverb. In part `v`, only the verbs have senses."""
    files = sorted(folder.glob(f"brown[{parts}]/tagfiles/*.xml"))
    if not files:
        raise SystemExit(f"{folder} has no brown1/tagfiles; put there the folder corpora/semcor of NLTK's data")
    words = []
    for document, file in enumerate(files):
        for sentence in etree.parse(file, etree.XMLParser(recover=True)).iter("s"):
            words += _words(sentence, document)
    return words


def _words(sentence: etree._Element, document: int) -> list[Tagged]:
    text, found = "", []
    for token in sentence:
        word = re.sub("``|''", '"', (token.text or "").replace("_", " "))
        text += word if not text or GLUED.fullmatch(word) else " " + word
        sense = "" if token.get("pn") else token.get("lexsn", "").split(";")[0]
        pos = _KEY_POS.get(sense[:1]) or PENN_POS.get(token.get("pos", "")[:2])
        if pos and word.strip():
            lemma = token.get("lemma") if sense else None
            found.append(((len(text) - len(word), len(text), pos, lemma), lemma and f"{lemma}%{sense}"))
    return [Tagged(Target(text, *place), key, document) for place, key in found]


def examples(wordnet: WordNet) -> Iterator[Tagged]:
    """The single words of each synset where its examples use them."""
    for synset, lines in enumerate(wordnet.examples.tolist()):
        pos = POS[wordnet.synset_pos[synset]]
        senses = {wordnet.words[wordnet.sense_word[sense]]: sense for sense in wordnet.synset_senses[synset].tolist()}
        for line in lines.splitlines():
            for word in _WORD.finditer(line):
                lemmas = [lemma for lemma, _ in wordnet.lemmatiser(word[0].lower(), pos) if lemma in senses]
                if lemmas:
                    target = Target(line, *word.span(), pos, lemmas[0])
                    yield Tagged(target, wordnet.sense_keys[senses[lemmas[0]]], EXAMPLES)
                    break


def sample(root: Path, wordnet: WordNet) -> None:
    """For a smoke run: some of WordNet's examples, laid out as SemCor is."""
    folder = root / "semcor" / "brown1" / "tagfiles"
    folder.mkdir(parents=True, exist_ok=True)
    found = examples(wordnet)
    for number in range(10):
        document = etree.Element("context")
        for _, word in zip(range(30), found, strict=False):
            target, sentence = word.target, etree.SubElement(document, "s")
            lemma, _, sense = word.key.partition("%")
            for token in target.text[: target.start].split():
                etree.SubElement(sentence, "wf").text = token
            etree.SubElement(sentence, "wf", lemma=lemma, lexsn=sense).text = target.word
            for token in target.text[target.end :].split():
                etree.SubElement(sentence, "wf").text = token
        etree.ElementTree(document).write(folder / f"{number}.xml")
