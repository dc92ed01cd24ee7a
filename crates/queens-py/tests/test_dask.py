import os
import signal
import subprocess

import pyqueens.dask
import pytest
from distributed import Client, LocalCluster

QUEENS = os.environ.get("QUEENS", "target/release/queens")


@pytest.fixture
def client():
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        yield client


def queens(*arguments):
    return subprocess.run(
        [QUEENS, *map(str, arguments)], capture_output=True, text=True, check=False
    ).stdout


def test_a_killed_worker_costs_nothing(client, tmp_path):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one_midway(share):
        if share > 0.2 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    assert pyqueens.dask.count(client, 19, run=tmp_path, progress=kill_one_midway) == 4968057848
    assert not victims


def test_the_command_and_dask_resume_each_other(client, tmp_path):
    def stop_midway(share):
        if share > 0.5:
            raise InterruptedError

    queens("count", 17, "--run", tmp_path, "--shard", "0/3")
    with pytest.raises(InterruptedError):
        pyqueens.dask.count(client, 17, run=tmp_path, progress=stop_midway)
    assert queens("run", "total", tmp_path) == ""
    assert queens("count", 17, "--run", tmp_path) == "95815104\n"
    assert pyqueens.dask.count(client, 17, run=tmp_path) == 95815104
    with pytest.raises(ValueError, match="n = 17, not 16"):
        pyqueens.dask.count(client, 16, run=tmp_path)
