"""A real scheduler and two worker processes, all on loopback, give the result of a local run."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import CancelledError

import polars as pl
import pytest
from distributed import Client, WorkerPlugin

import guardbreak as gb

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
DUEL = {"teams": ["Wren", "Warden"], "sweep": {"Warden.health": [60, 90, 120]}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Its processes work in a folder of their own, where a relative path finds no game."""
    folder, processes = tmp_path_factory.mktemp("cluster"), []

    def start(role, *flags):
        words = [sys.executable, "-m", "dask", role, "--scheduler-file", "scheduler.json", *LOOPBACK, *flags]
        processes.append(subprocess.Popen(words, cwd=folder))

    try:
        start("scheduler", "--port", "0")
        for name in ("lasting", "doomed"):
            start("worker", "--name", name, "--nthreads", "1", "--no-nanny", "--local-directory", name)
        with Client(scheduler_file=folder / "scheduler.json", timeout=300, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def game(tollgate):
    return shutil.copytree(tollgate, "game")


def assert_same(remote, local, *tables):
    assert remote.hash == local.hash
    for name in ("summary", *tables):
        assert pl.DataFrame(remote.tables[name]).equals(pl.DataFrame(local.tables[name])), name


@pytest.mark.parametrize("tables", ["parquet", "ipc"])
def test_workers_need_no_files_and_send_rows_back(client, game, tables):
    gb.run(game, **DUEL, fights=600, client=client, out="results", tables=tables)
    assert_same(gb.open("results"), gb.run(game, **DUEL, fights=600), "fights", "moves")


def test_a_precision_is_reached_in_rounds(client, game):
    assert_same(gb.run(game, **DUEL, precision=3, client=client), gb.run(game, **DUEL, precision=3))


def test_a_matrix_of_data_frames(client):
    fighters = pl.DataFrame({"fighter": ["Ada", "Bo", "Cy"], "health": [50, 60, 70]})
    moves = fighters.select("fighter", move=pl.lit("jab"), startup=4, recovery=9, damage=7)
    remote, local = (gb.matrix([fighters, moves], fights=200, client=it) for it in (client, None))
    assert_same(remote, local, "ratings")


def test_an_interrupt_leaves_a_partial_result(client, game):
    def interrupt_once_begun(done, _):
        if done > 3000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gb.run(game, **DUEL, fights=10**4, client=client, out="results", progress=interrupt_once_begun)
    stored = gb.open("results")
    assert stored.about["partial"]
    assert len(stored.fights["fight"]) == sum(stored.summary["fights"][::2]) < 3 * 10**4


def test_a_game_that_changed_since_it_was_loaded_is_not_sent(client, game):
    roster = gb.load(game)
    with open("game/data/chars/wren.txt", "a") as file:
        file.write("\nhealth 1\n")
    with pytest.raises(gb.InputError, match="changed"):
        gb.run(roster, **DUEL, fights=2, client=client)


def test_what_a_cluster_raises_reaches_the_caller(client, monkeypatch):
    monkeypatch.setattr("guardbreak._dask.shard", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gb.run(fights=2, client=client)


def test_shards_that_somebody_cancels_end_the_call(client, monkeypatch):
    def submit_and_cancel(*arguments, **keywords):
        futures = Client.map(client, *arguments, **keywords)
        client.cancel(futures)
        return futures

    monkeypatch.setattr(client, "map", submit_and_cancel)
    with pytest.raises(CancelledError):
        gb.run(fights=20, client=client)


# It comes last, since it leaves one worker.
def test_a_worker_that_is_killed_midway_changes_nothing(client, game):
    class Doom(WorkerPlugin):
        def setup(self, worker):
            self.shards_left = 3 if worker.name == "doomed" else -1

        def transition(self, key, start, finish, **_):
            if finish == "executing" and key.startswith("shard"):
                self.shards_left -= 1
                if self.shards_left == 0:
                    os.kill(os.getpid(), 9)

    client.register_plugin(Doom())
    assert_same(gb.run(game, **DUEL, fights=4000, client=client), gb.run(game, **DUEL, fights=4000))
    assert len(client.nthreads()) == 1
