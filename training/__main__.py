"""Refits the weights that ship in the package, and prints figures on data that was left out."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from glossator import Model
from training import fingerprints
from training.data import Data, trial_weights
from training.steps import STEPS, step_named


def refit(data: Data, names: Sequence[str], probe: Model) -> None:
    for name in names:
        step, started = step_named(name), time.monotonic()
        if data.smoke:
            step.sample(data.root)
        step.fit(data)
        # A model remembers answers, and those came from the earlier weights.
        for file, features in step.probe(Model(probe.path)).items():
            fingerprints.stamp(file, features)
        print(f"{name}: fitted in {time.monotonic() - started:.0f} s", flush=True)


def smoke_run(folder: Path, names: Sequence[str], probe: Model) -> None:
    """The probe's model stands in for the corpus `general`. The shipped weights stay as they are."""
    (folder / "sets").mkdir()
    (folder / "models").mkdir()
    (folder / "models" / "general").symlink_to(probe.path)
    with trial_weights():
        refit(Data(folder, smoke=True), names, probe)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", type=Path, nargs="?", metavar="DATA", help="the data folder; see training/README.md")
    source.add_argument("--smoke", action="store_true", help="run quickly on made-up data, and keep no weights")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, metavar="STEP", help=", ".join(STEPS))
    arguments = parser.parse_args()
    names = [name for name in STEPS if name in arguments.only]
    with TemporaryDirectory() as scratch:
        probe = fingerprints.build_probe(Path(scratch))
        if arguments.smoke:
            smoke_run(Path(scratch), names, probe)
        else:
            refit(Data(arguments.data), names, probe)


if __name__ == "__main__":
    main()
