"""Makes a corpus many times the size of a model's own, whose vocabulary and word pairs keep growing.

    python benchmarks/billion.py MODEL FOLDER [--copies 10]

Each copy renames a fifth of the rarer words, and swaps a tenth of all uses for words of about the same frequency.
"""

import argparse
from pathlib import Path

import numpy as np

import glossator
from glossator.base.tables import Strings
from glossator.corpus.stream import PARAGRAPH_END, SENTENCE_END

COMMON, RENAMED, SWAPPED = 300, 0.2, 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    arguments = parser.parse_args()
    stream = glossator.load(arguments.model, encoder=False).corpus.stream
    forms = stream.forms.tolist()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for copy in range(arguments.copies):
        random = np.random.default_rng(copy)
        renamed = ((random.random(len(forms)) < RENAMED) & (np.arange(len(forms)) > 10 * COMMON)).tolist()
        suffix = "q" + "".join(chr(ord("a") + int(digit)) for digit in str(copy))
        spellings = [" " + form + suffix * rename for form, rename in zip(forms, renamed, strict=True)]
        spellings[PARAGRAPH_END], spellings[SENTENCE_END] = "\n\n", ""
        text, position = Strings.of(spellings).text, 0
        for number, tokens in enumerate(stream.counted()):
            swapped = np.flatnonzero((tokens > COMMON) & (random.random(len(tokens)) < 2 * SWAPPED))
            tokens[swapped] = np.minimum(tokens[swapped] * random.uniform(0.9, 1.1, len(swapped)), len(forms) - 1)
            glued = stream.glued(position + np.arange(len(tokens))) & (tokens > SENTENCE_END)
            starts, ends = text.offsets[tokens] + glued, text.offsets[tokens + 1] - 1
            places = np.arange((ends - starts).sum()) + (ends - (ends - starts).cumsum()).repeat(ends - starts)
            text.values[places].tofile(arguments.folder / f"{copy:02}-{number:03}.txt")
            position += len(tokens) - 1


if __name__ == "__main__":
    main()
