"""Reads the parts of speech of MASC (Ide et al. 2008): e-mail, blogs, talk and other English of this century."""

import re
from pathlib import Path

from glossator.grammar.target import Target
from training.semcor import GLUED, PENN_POS, Tagged

_FIRST_DOCUMENT = 1000  # after SemCor's


def read(folder: Path) -> list[Tagged]:
    """Every noun, verb, adjective and adverb that is no name."""
    files = sorted(folder.glob("*/*.txt"))
    if not files:
        raise SystemExit(f"{folder} has no texts; put there the folder corpora/masc_tagged of NLTK's data")
    words = []
    for document, file in enumerate(files, _FIRST_DOCUMENT):
        for line in file.read_text(encoding="utf-8").splitlines():
            text, found = "", []
            for word, penn in re.findall(r"(\S+)_(\S+)", line):
                text += word if not text or GLUED.fullmatch(word) else " " + word
                if penn[:2] in PENN_POS and not penn.startswith("NNP") and word.replace("-", "").isalpha():
                    found.append((len(text) - len(word), len(text), penn))
            for start, end, penn in found:
                words.append(Tagged(Target(text, start, end, PENN_POS[penn[:2]]), None, document, penn))
    return words


def sample(root: Path) -> None:
    """For a smoke run."""
    folder = root / "masc_tagged" / "written"
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(2):
        line = "She_PRP put_VBD the_DT books_NNS down_RP and_CC has_VBZ walked_VBN home_NN ._."
        (folder / f"{number}.txt").write_text(line, encoding="utf-8")
