import doctest
import math
import os
import pickle
import re
import signal
import subprocess
import threading
import time
from itertools import islice
from pathlib import Path

import pyqueens
import pytest
from pyqueens import Board


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder / "queens"


def test_counts_are_exact_integers():
    assert [pyqueens.count(n) for n in (0, 4, 2, 8, 16)] == [1, 2, 0, 92, 14772512]
    assert pyqueens.count(30, pieces="30R") == math.factorial(30)


@pytest.mark.parametrize(
    ("n", "options", "expected"),
    [
        (8, {"place": ["b4", "d5"]}, 2),
        (8, {"place": [(4, 1), (3, 3)], "threads": 1}, 2),
        (8, {"block": "a1"}, 88),
        (None, {"board": ".Q..\n....\n....\n...."}, 1),
        (8, {"board": "b4 d5"}, 2),
        (8, {"up_to_symmetry": True}, 12),
        (7, {"torus": True}, 28),
        ((4, 6), {}, 46),
        ("3x3", {"pieces": "RKK"}, 4),
    ],
)
def test_options_serve_every_function(n, options, expected):
    boards = list(pyqueens.solutions(n, **options))
    assert pyqueens.count(n, **options) == len(set(boards)) == expected
    assert pyqueens.solve(n, seed=1, **options) in boards
    rules = {name: value for name, value in options.items() if name != "threads"}
    assert all(pyqueens.check(board, n, **rules) for board in boards)


def test_solutions_are_lazy_and_ordered():
    boards = list(islice(pyqueens.solutions(24), 3))
    assert boards == sorted(boards)
    assert len(set(islice(pyqueens.solutions(1000, any_order=True), 5))) == 5
    assert sum(1 for _ in pyqueens.solutions(12)) == 14200
    assert pyqueens.solve(3) is None


def test_a_board_prints_draws_compares_and_pickles():
    board = pyqueens.solve(4)
    assert (board.rows, board.columns, board.size) == (
        [".Q..", "...Q", "Q...", "..Q."],
        [1, 3, 0, 2],
        (4, 4),
    )
    assert str(board) == "\n".join(board.rows)
    assert board._repr_svg_().startswith("<svg")
    assert {board, Board([2, 4, 1, 3]), Board(board.rows), eval(repr(board))} == {board}
    for other in (board, Board("K.#\n..N"), pyqueens.solve(0), pyqueens.puzzle(9)):
        assert pickle.loads(pickle.dumps(other)) == other


def test_a_pickle_from_the_first_release_loads():
    stored = (
        b"c__builtin__\ngetattr\n(cpyqueens\nBoard\nV_from_parts\ntR"
        b"((I1\nI2\n(l(I0\nI0\nVK\nta(l(I0\nI1\ntattR."
    )
    assert pickle.loads(stored).rows == ["K#"]


def test_check_explains_and_never_evaluates():
    assert pyqueens.check(
        "<answer>[['_','Q','_','_'],['_','_','_','Q'],['Q','_','_','_'],['_','_','Q','_']]</answer>"
    )
    report = pyqueens.check([1, 3, 0, 4, 2])
    assert not report
    assert "(row 0) and e2 (row 3)" in report.faults[0]
    assert not pyqueens.check("1 3 0 2", board="c4", n=4)
    with pytest.raises(ValueError, match="line 1"):
        pyqueens.check("[1, 3, 0, 1 + 1]")


def test_what_could_be_a_board_is_refused_and_a_choice_is_a_warning():
    with pytest.raises(ValueError, match="`1234` could be a board"):
        pyqueens.check("Nodes visited: 1234\n.Q..\n...Q\nQ...\n..Q.")
    with pytest.warns(UserWarning, match="numbers in order"):
        assert not pyqueens.check("0 1 2 3")


def test_an_estimate_covers_the_published_count():
    estimate = pyqueens.estimate(20, seed=1, samples=100_000)
    assert abs(estimate.value - 39029188884) < 4 * estimate.error < estimate.value / 5


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pyqueens.count(-1), ValueError, "negative"),
        (lambda: pyqueens.count(33), ValueError, "limited to n = 32"),
        (lambda: pyqueens.count(8.5), ValueError, "not a size"),
        (lambda: pyqueens.count(8, place=["z9"]), ValueError, "off the 8x8 board"),
        (lambda: pyqueens.count(5, board="1 3 0 2"), ValueError, "4x4, not 5x5"),
        (lambda: pyqueens.count(8, threads=0), ValueError, "threads"),
        (lambda: pyqueens.solve(8, seed=-1), ValueError, "seed"),
        (lambda: pyqueens.solutions(8, pieces="Z"), ValueError, "K Q R B N A"),
        (lambda: pyqueens.count(8, colour=1), TypeError, "colour"),
        (lambda: pyqueens.count(24, time_limit=0.05), TimeoutError, "time limit"),
        (lambda: next(pyqueens.solutions(300, time_limit=0.05)), TimeoutError, "time limit"),
    ],
)
def test_errors_name_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    "call", [lambda: pyqueens.count(26), lambda: next(pyqueens.solutions(300))]
)
def test_ctrl_c_stops_a_call_that_has_released_the_gil(call):
    # The timer's thread could not run if the call held the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
        time.sleep(5)
    signal.signal(signal.SIGINT, previous)


def stop_once_begun(share):
    if share > 0:
        raise InterruptedError(share)


def test_progress_is_reported_and_may_stop_the_count():
    with pytest.raises(InterruptedError) as stopped:
        pyqueens.count(22, progress=stop_once_begun)
    assert 0 < stopped.value.args[0] < 1


def test_a_long_count_keeps_its_work_unless_told_not_to(cache, caplog):
    with pytest.raises(TimeoutError):
        pyqueens.count(25, ledger=False, time_limit=0.05)
    assert not cache.exists() and not caplog.text

    with pytest.raises(InterruptedError):
        pyqueens.count(23, threads=1, progress=stop_once_begun)
    assert f"keeping the work in {cache / 'count-23'}" in caplog.text
    with pytest.raises(TimeoutError):
        pyqueens.count(23, time_limit=0)
    assert "resuming from" in caplog.text


def test_a_count_finishes_what_the_command_began_and_removes_it(cache, caplog):
    folder = cache / "count-16"
    command = [os.environ["QUEENS"], "count", "16", "--run", folder, "--shard", "0/2"]
    subprocess.run(command, check=True)
    assert pyqueens.count(16, up_to_symmetry=True) == 1846955
    assert "resuming from" in caplog.text and not folder.exists()


def test_a_count_goes_on_where_no_work_can_be_kept(cache, caplog):
    cache.parent.write_text("a file, and no folder")
    with pytest.raises(InterruptedError):
        pyqueens.count(23, threads=1, progress=stop_once_begun)
    assert "keeping no more work" in caplog.text


def test_the_documented_examples_run():
    assert doctest.testmod(pyqueens) == (0, 4)
    page = (Path(__file__).parents[3] / "docs" / "python.md").read_text()
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        if "dask" not in code:
            exec(code, names)
    assert names["right"] == 1000


def test_cures_are_worded_as_keywords():
    with pytest.raises(ValueError, match="base=0 or base=1"):
        pyqueens.Board([1, 3, 3, 2])
    with pytest.raises(ValueError, match='form="grid"'):
        pyqueens.Board([[0, 1], [1, 0]])
    with pytest.raises(ValueError, match="n=8"):
        pyqueens.Board("b4 d5")
    assert "with the argument `pieces`" in str(pyqueens.check("N"))
