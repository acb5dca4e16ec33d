"""Score default drafts against the glossaries of the texts' own authors, each text with weights that never saw it.

Run `python -m training DATA --only glossary` first, which leaves those weights in DATA. SCORER is the evaluation data's
score-glossary. Further options go to `glossator glossary`.
"""

import argparse
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import mean

from glossator.ranking import weights
from training.data import Data
from training.glossary.folds import folder_of
from training.glossary.texts import texts_in


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.glossary", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("scorer", type=Path, metavar="SCORER")
    parser.add_argument("work", type=Path, metavar="WORK", help="a folder for the models and the drafts")
    arguments, options = parser.parse_known_args()
    data, groups = Data(arguments.data), defaultdict(list)
    for text in texts_in(data):
        command = [arguments.scorer, data.root / text.name, "--work", arguments.work, "--", *options]
        environment = os.environ | {weights.VARIABLE: str(folder_of(data, text.fold))}
        line = subprocess.check_output(command, env=environment, text=True).splitlines()[0]
        groups[text.group].append([float(figure) for figure in re.findall(r"=([\d.]+)", line)])
        print(line, flush=True)
    for group, rows in groups.items():
        found, defined, agrees = map(mean, zip(*rows, strict=True))
        print(f"{group}: found {found:.3f}, agrees {agrees:.3f}, precision {agrees / defined:.3f}")


if __name__ == "__main__":
    main()
