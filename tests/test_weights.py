"""The shipped weights suit today's features, and can be fitted again."""

from importlib.util import find_spec

import pytest
from programs import need

from glossator.ranking import weights
from training import fingerprints
from training.__main__ import smoke_run
from training.steps import STEPS, step_named


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    return fingerprints.build_probe(tmp_path_factory.mktemp("probe"))


@pytest.mark.parametrize("step", STEPS)
def test_the_features_are_those_that_the_weights_were_fitted_on(step, probe):
    for name, features in step_named(step).probe(probe).items():
        assert not fingerprints.changed(name, features), f"refit with: python -m training DATA --only {step}"


@pytest.mark.parametrize("step", STEPS)
def test_each_step_runs_and_leaves_the_shipped_weights_alone(step, probe, tmp_path, capsys):
    need(find_spec("torch"), "the train extra")
    before = {file: file.read_bytes() for file in weights.SHIPPED.iterdir()}
    smoke_run(tmp_path, [step], probe)
    assert f"{step}: fitted" in capsys.readouterr().out
    assert before == {file: file.read_bytes() for file in weights.SHIPPED.iterdir()}
