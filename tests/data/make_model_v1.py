"""Made `model-v1`, which every later release must open. Do not run it again: add a folder for each new version.

PYTHONPATH=tests python tests/data/make_model_v1.py
"""

from pathlib import Path

from small_corpus import build, prose

from glossator import Texts
from glossator.base import store

# Texts have no path, so the model holds none.
model = build(Texts(prose(0, 60).split("\n\n")), Path(__file__).with_name("model-v1"))
(model.path / store.LOCK).unlink()
