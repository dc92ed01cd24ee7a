import threading
from itertools import permutations

import pyqueens
import pytest


def rooks(n):
    return [list(columns) for columns in permutations(range(n))]


def test_a_right_function_passes_whatever_it_returns():
    for function in (
        pyqueens.count,
        pyqueens.solutions,
        lambda n: [board.rows for board in pyqueens.solutions(n)][::-1],
        lambda n: {tuple(board.columns) for board in pyqueens.solutions(n)},
        lambda n: [list(board) for board in pyqueens.solutions(n)],
        lambda n: "\n\n".join(map(str, pyqueens.solutions(n))),
    ):
        diagnosis = pyqueens.test(function)
        assert diagnosis, diagnosis
        assert diagnosis.sizes == dict.fromkeys(range(1, 10), True)


def test_a_wrong_function_gets_its_cause():
    diagnosis = pyqueens.test(rooks)
    assert not diagnosis
    assert list(diagnosis.causes) == ["no-diagonals"]
    assert "along a diagonal" in diagnosis.patterns["attack-direction"]
    assert "Likely cause: no-diagonals" in str(diagnosis)
    assert "shared-board" in pyqueens.test(lambda n: [[]] * pyqueens.count(n)).causes
    assert "unreadable" in pyqueens.test(lambda n: None).patterns
    assert "unreadable" in pyqueens.test(lambda n: n == 1, range(1, 4)).patterns


def test_a_class_is_made_anew_for_each_size():
    class Solution:
        total = 0

        def totalNQueens(self, n):
            self.total += pyqueens.count(n)
            return self.total

    assert pyqueens.test(Solution)
    assert "leftover-state" in pyqueens.test(Solution().totalNQueens).causes


def test_a_crash_or_a_hang_is_a_verdict_but_an_interrupt_is_not():
    def endless(n):
        while True:
            n += 1

    def interrupted(n):
        raise KeyboardInterrupt

    assert "in <lambda>: assert" in str(pyqueens.test(lambda n: [][n]))
    assert "hang" in pyqueens.test(endless, time_limit=0.1).patterns
    found = []
    thread = threading.Thread(target=lambda: found.append(pyqueens.test(endless, time_limit=0.1)))
    thread.start()
    thread.join()
    assert "in endless" in str(found[0])
    with pytest.raises(KeyboardInterrupt):
        pyqueens.test(interrupted)
    with pytest.raises(TypeError, match="without calling"):
        pyqueens.test(rooks(4))
    with pytest.raises(ValueError, match="range"):
        pyqueens.test(rooks, range(5))


def test_a_whole_list_is_checked(tmp_path):
    boards = list(pyqueens.solutions(6))
    assert pyqueens.check_all(reversed(boards))
    assert pyqueens.check_all([], 3)
    assert pyqueens.check_all(pyqueens.solutions(8, place="b4,d5"), place="b4,d5")

    report = pyqueens.check_all([boards[0], [0, 1, 2, 3, 4, 5], boards[0].rows, *boards[2:]])
    assert not report
    assert [index for index, _ in report.wrong] == [1]
    assert (report.repeated, report.missing, report.missing_count) == ([(2, 0)], [boards[1]], 1)

    path = tmp_path / "rooks.txt"
    path.write_text(str(rooks(5)))
    assert list(pyqueens.check_all(path).causes) == ["no-diagonals"]
    with pytest.raises(ValueError, match="give n"):
        pyqueens.check_all([])


def test_a_path_is_a_board_and_a_board_gives_its_queens(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(".Q..\n....\n....\n..Q.\n", encoding="utf-16")
    assert list(pyqueens.Board(path)) == [(0, 1), (3, 2)]
    assert pyqueens.count(board=path) == 1
    assert not pyqueens.check(path)
    with pytest.raises(FileNotFoundError, match="absent.txt"):
        pyqueens.Board(tmp_path / "absent.txt")


def test_no_default_passes_a_wrong_answer():
    for none in (None, "", "s UNSATISFIABLE", []):
        assert pyqueens.check(none, 3)
        report = pyqueens.check(none, 8, place="b4,d5")
        assert not report
        assert pyqueens.check(str(report).split(":")[-1], 8, place="b4,d5")
    with pytest.raises(TimeoutError):
        pyqueens.check(None, 900, place="a1", time_limit=0)

    rows = pyqueens.solve(8).rows
    assert 'not square; if that is meant, give n="7x8"' in pyqueens.check(rows[:7]).faults[0]
    assert pyqueens.check(rows[:7], (7, 8))
    assert not pyqueens.check_all("Solution: 0123\n1 3 0 2\n2 0 3 1")
    assert not pyqueens.check_all("1 3 0 2\n2 0 3 1\nTotal solutions: 8")
    assert not pyqueens.check("1 3 0 2\nTotal solutions: 8")
    assert pyqueens.check([row.replace("Q", "*") for row in rows])

    class Solution:
        solveNQueens = staticmethod(pyqueens.solutions)
        totalNQueens = staticmethod(abs)

    assert not pyqueens.test(Solution)
