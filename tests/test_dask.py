"""A real scheduler and two worker processes on loopback give the local model."""

import subprocess
import sys

import fsspec
import numpy as np
import pytest
from fsspec.implementations.memory import MemoryFile
from programs import need
from small_corpus import OPTIONS, assert_same, build, write

import glossator
from glossator.building import api, documents
from glossator.building.workers import Shelf
from glossator.cli import main


@pytest.fixture(scope="module")
def docs(tmp_path_factory):
    return write(tmp_path_factory.mktemp("dask") / "docs", [f"{n}.{kind}" for n in range(4) for kind in ("txt", "md")])


@pytest.fixture(scope="module")
def local(docs):
    return build(docs, docs.with_name("model"))


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(api, "_LARGEST_SHARD", 6000)
    monkeypatch.setattr(documents, "_LEAST_TASK", 1)


@pytest.fixture(scope="module")
def distributed():
    try:
        import distributed
    except ImportError:
        need(None, "the dask extra")
    return distributed


@pytest.fixture(scope="module")
def cluster(distributed, tmp_path_factory):
    """The scheduler, and a function that tops its worker processes up to two."""
    folder, processes = tmp_path_factory.mktemp("workers"), []
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    quiet["scheduler_kwargs"]["dashboard"] = False
    with distributed.LocalCluster(n_workers=0, scheduler_port=0, **quiet) as running:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", running.scheduler_address, "--nthreads=1"]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0", "--no-nanny"]

        def two_workers():
            processes[:] = [process for process in processes if process.poll() is None]
            while len(processes) < 2:
                processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            running.wait_for_workers(2, timeout=120)
            return processes

        try:
            yield running, two_workers
        finally:
            for process in processes:
                process.kill()
                process.wait()


def test_build_and_update_equal_the_local_model(cluster, local, docs, tmp_path, monkeypatch):
    running, two_workers = cluster
    two_workers()
    monkeypatch.chdir(tmp_path)
    before, options = running.scheduler.n_tasks, {"scheduler": running.scheduler_address}
    assert_same(build(docs, "model", scratch="relative", **options), local)
    assert running.scheduler.n_tasks > before + 20
    assert not list((tmp_path / "relative").iterdir())
    texts = glossator.Texts(["One more zorp."])
    assert_same(glossator.update("model", texts, **options), build([docs, texts], "new"))


def test_a_worker_is_killed_halfway(cluster, local, docs, tmp_path):
    running, two_workers = cluster
    victim = two_workers()[0]

    def kill(stage, done, total):
        if (stage, done) == ("Counting units", 0):
            victim.kill()

    with glossator.reporting(kill):
        model = build(docs, tmp_path / "model", scheduler=running.scheduler_address, scratch=f"file://{tmp_path}/s")
    assert victim.wait(10) < 0
    assert_same(model, local)
    assert not list((tmp_path / "s").iterdir())


def test_scratch_on_another_file_system(local, docs, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "_WORTH_PROCESSES", 0)
    files, seen = fsspec.filesystem("memory"), []
    with glossator.reporting(lambda *_: seen.extend(files.find(tmp_path.name))):
        assert_same(build(docs, tmp_path / "model", scratch=f"memory://{tmp_path.name}", workers=2), local)
    assert seen
    assert not files.find(tmp_path.name)


def test_readers_of_one_scratch_file_do_not_disturb_each_other(tmp_path, monkeypatch):
    """As if another thread opened the file whenever one has just found its place."""
    shelf = Shelf(f"memory://{tmp_path.name}")
    shelved, seek = shelf.put(np.arange(100)), MemoryFile.seek
    monkeypatch.setattr(MemoryFile, "seek", lambda file, *place: seek(file, *place) and seek(file, 0))
    assert shelved.load(50, 53).tolist() == [50, 51, 52]
    shelf.remove()


@pytest.mark.parametrize(
    ("option", "message"), [("--scratch=nosuch://x", "scratch URL"), ("--scheduler=nosuch://x", "no Dask scheduler")]
)
def test_bad_addresses(distributed, docs, tmp_path, capsys, option, message):
    assert main(["build", str(docs), "-o", str(tmp_path / "model"), *OPTIONS, option]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
