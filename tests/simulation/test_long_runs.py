"""Progress, interrupts, the compiler's cache, and a cluster that loses a worker."""

import _thread
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import cardgrid as cg
from cardgrid.simulation import progress

T4 = cg.bots.threshold(4)


def slow(position):
    time.sleep(0.001)
    return T4(position)


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 600)
    cg.simulate([T4, slow], rounds=5)
    monkeypatch.setattr(progress, "DELAY", 0)
    cg.simulate([T4, slow], rounds=5, progress=False)
    assert capsys.readouterr() == ("", "")
    cg.simulate([T4, slow], rounds=5)
    assert "20% of 5 rounds" in capsys.readouterr().err


def test_a_notebook_shows_progress_and_does_not_keep_it():
    source = """
import cardgrid as cg, cardgrid.simulation.progress
cardgrid.simulation.progress.DELAY = 0
def mine(position): return cg.bots.threshold(2)(position)
cg.compare([mine, cg.bots.threshold(4)], games=20, seed=1)
"""
    shown = []

    class Watcher(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            shown.append(str(msg["content"].get("data")))
            return super().process_message(msg, cell, cell_index)

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    outputs = Watcher(notebook).execute().cells[0].outputs
    assert any("<progress" in data for data in shown)
    assert "<progress" not in str(outputs)
    assert "<table" in str(outputs)
    assert "plotly" in str(outputs)


@pytest.mark.parametrize("rival", [cg.bots.counter(), slow], ids=["kernel", "engine"])
def test_an_interrupt_ends_a_run_of_minutes_and_all_its_threads(rival):
    cg.simulate([T4, rival], games=1)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        cg.simulate([T4, rival], games=50_000_000, progress=False)
    for thread in [thread for thread in threading.enumerate() if thread.name == "cardgrid"]:
        thread.join(20)
        assert not thread.is_alive()


@pytest.mark.slow
def test_the_cache_follows_other_files_and_may_be_damaged_or_unwritable(tmp_path):
    pytest.importorskip("numba")
    header = "from cardgrid.kernel.compiling import compiled, entry\n"
    (tmp_path / "outer.py").write_text(
        f"{header}from inner import inner\n@entry\ndef outer(): return inner()\n"
        "print(outer(), sum(outer.stats.cache_hits.values()))"
    )

    def start(answer, **settings):
        (tmp_path / "inner.py").write_text(f"{header}@compiled\ndef inner(): return {answer}\n")
        command = [sys.executable, "-B", "outer.py"]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | settings).split()

    assert [start(1), start(1), start(2)] == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]
    for suffix in ("nbi", "nbc"):  # the index, and the code
        for spoil in (
            lambda whole: b"",
            lambda whole: whole[:-40],
            lambda whole: bytes(len(whole)),
        ):
            for file in tmp_path.glob(f"__pycache__/*.{suffix}"):
                file.write_bytes(spoil(file.read_bytes()))
            assert start(2) == [b"2", b"0"]
    assert start(2) == [b"2", b"1"]
    (tmp_path / "__pycache__").rename(tmp_path / "old")
    (tmp_path / "__pycache__").touch()  # a file in the way stops even root from writing
    nowhere = str(tmp_path / "__pycache__" / "below")
    assert start(2, HOME=nowhere, XDG_CACHE_HOME=nowhere, NUMBA_CACHE_DIR=nowhere) == [b"2", b"0"]


@pytest.mark.parametrize("losses", [1, 2])
def test_a_batch_that_an_executor_loses_is_sent_once_more(losses):
    class Lossy(ThreadPoolExecutor):
        left = losses

        def submit(self, play, job, start, count):
            if start == 0 and self.left:
                self.left -= 1
                return super().submit(int, "lost")
            return super().submit(play, job, start, count)

    bots = [lambda position: T4(position), T4]
    with Lossy(1) as pool, pytest.raises(ValueError, match="lost") if losses > 1 else nullcontext():
        result = cg.compare(bots, rounds=9, seed=4, executor=pool)
        assert np.array_equal(result.scores, cg.compare(bots, rounds=9, seed=4).scores)


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_results(tmp_path):
    distributed = pytest.importorskip("distributed")
    crashed, calls, bot = tmp_path / "crashed", tmp_path / "calls", T4

    def crashes_once(position):
        if position.opening and position.grid.count("?") == 12:
            with calls.open("ab") as file:
                file.write(b".")
            if calls.stat().st_size > 100 and not crashed.exists():
                crashed.touch()
                os._exit(1)
        return bot(position)

    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = client.get_executor()
        result = cg.compare(
            [crashes_once, cg.bots.threshold(2)], rounds=400, seed=4, executor=executor
        )
    assert crashed.exists()
    assert np.array_equal(
        result.scores, cg.compare([T4, cg.bots.threshold(2)], rounds=400, seed=4).scores
    )
