"""Calls a learner's function for each size, and leaves the judging to the library."""

import ctypes
import json
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from ._native import Board, Diagnosis, _judge

ENTRIES = ("solveNQueens", "totalNQueens")
# Several times the most that a right answer has.
MOST_BOARDS = 1_000_000
MOST_LINES_SHOWN = 3


class _OutOfTime(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it through."""


def test(
    function: Callable[[int], object] | type,
    sizes: range = range(1, 10),
    *,
    time_limit: float | None = 5.0,
) -> Diagnosis:
    """What is wrong with a function that takes n and returns the boards, or their number.

    `function` may also be LeetCode's class `Solution`. The result is true if every size is right,
    and prints as a report. `time_limit` is in seconds, for each size. It stops Python code, but
    not a call that is blocked.
    """
    functions = _methods_of(function) if isinstance(function, type) else [function]
    if not callable(function):
        raise TypeError("give the function itself, as in test(solveNQueens), without calling it")
    if not isinstance(sizes, range) or sizes.step != 1 or not sizes or sizes.start < 1:
        raise ValueError("sizes must be a rising range from 1 or more, such as range(1, 10)")
    if time_limit is not None and not 0 <= time_limit <= threading.TIMEOUT_MAX:
        raise ValueError("time_limit must be seconds, 0 or more, or None")
    for each in functions:
        diagnosis = _judge(partial(_call, each, time_limit), sizes[0], sizes[-1], time_limit or 0)
        if not diagnosis:
            break
    return diagnosis


# Or pytest would collect it from any file that imports it.
setattr(test, "__test__", False)  # noqa: B010


def _methods_of(solution: Any) -> list[Callable[[int], object]]:
    """A judge makes a new object for each size."""
    entries = [entry for entry in ENTRIES if hasattr(solution, entry)]
    if not entries:
        raise TypeError(f"{solution.__name__} has no {' or '.join(ENTRIES)}; give the function")
    return [partial(lambda name, n: getattr(solution(), name)(n), entry) for entry in entries]


def _call(function: Callable[[int], object], seconds: float | None, n: int) -> tuple[str, str, str]:
    """The kind of outcome, its JSON or its error, and the stack."""
    try:
        with _stopping_after(seconds):
            value = function(n)
            if isinstance(value, Iterator):
                value = list(islice(value, MOST_BOARDS + 1))
            if isinstance(value, list) and len(value) > MOST_BOARDS:
                return "flood", f"{MOST_BOARDS:,} boards", ""
        return "answer", json.dumps(value, default=_plain), ""
    except _OutOfTime as error:
        return "hang", "", _stack(error)
    except (Exception, SystemExit) as error:
        return "crash", f"{type(error).__name__}: {error}", _stack(error)


def _plain(value: object) -> object:
    """A value that JSON does not have, as one that it has."""
    if isinstance(value, Board):
        return value.rows
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else repr(value)


def _stack(error: BaseException) -> str:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    own = [frame for frame in frames if frame.filename != __file__]
    places = dict.fromkeys(f"at line {it.lineno}, in {it.name}: {it.line}" for it in own)
    return "\n".join(islice(places, MOST_LINES_SHOWN))


@contextmanager
def _stopping_after(seconds: float | None) -> Iterator[None]:
    """Raises _OutOfTime in this thread if the block takes longer."""
    if seconds is None:
        yield
        return
    thread = ctypes.c_ulong(threading.get_ident())
    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, raise_in_thread, (thread, ctypes.py_object(_OutOfTime)))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
