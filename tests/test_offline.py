"""With warm caches, no dependency looks up a name, opens a connection or leaves an identifier behind."""

import json
import os
import shutil
import subprocess
import sys

import isolated
import pytest
from programs import need
from small_corpus import build, prose

import glossator
from glossator.base.store import cache_folder

QUERIES = """
import sys, time
import glossator

model = glossator.load(sys.argv[1])
assert model.encoder and model.explain("zorp", "The zorp eats bread.").senses
assert model.substitute("She drove the [car].").substitutes
assert model.disambiguate("The dog eats bread.").words
model.glossary()
time.sleep(10)  # ONNX Runtime, left to itself, calls out after so long
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def traffic(home):
    """Runs Python code in isolation, as a user who has opted out of nothing."""
    programs = all(map(shutil.which, ["unshare", "ip", "mount"]))
    need(programs and not subprocess.run([*isolated.NAMESPACES, "true"]).returncode, "user namespaces and iproute2")
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "NUMBA_CACHE_DIR") if name in os.environ}
    environment = kept | {"HOME": str(home), "GLOSSATOR_CACHE": str(cache_folder())}

    def run(code, *arguments):
        command = [*isolated.NAMESPACES, sys.executable, isolated.__file__, sys.executable, "-c", code, *arguments]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)

    return run


def test_the_mock_notices_look_ups_and_connections(traffic):
    look_up = "import socket, contextlib\nwith contextlib.suppress(OSError): socket.getaddrinfo('probe.invalid.', 80)"
    assert traffic(look_up)["names"] == ["probe.invalid"]
    connect = "import socket as s; own = s.create_server(('127.0.0.1', 0)); s.create_connection(own.getsockname())"
    assert traffic(connect)["packets"] > 0


def test_queries_stay_on_the_machine(traffic, home, tmp_path):
    model = build(glossator.Texts([prose(1)]), tmp_path / "model", encoder=True)
    model.explain("zorp"), model.substitute("The [car].")  # fills the caches
    assert traffic(QUERIES, str(model.path)) == {"names": [], "packets": 0}
    assert not list(home.rglob("*"))
