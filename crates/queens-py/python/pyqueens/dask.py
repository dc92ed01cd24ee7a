"""Spreads a count over a Dask cluster. It needs the extra: `pip install "pyqueens[dask]"`."""

from collections.abc import Callable
from itertools import islice
from os import PathLike
from typing import Any

from ._native import _Ledger

try:
    from distributed import Client, as_completed
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        'pyqueens.dask needs Dask; run: pip install "pyqueens[dask]"'
    ) from None

__all__ = ["count"]

_TASKS_PER_THREAD = 3
_FEWEST_IN_FLIGHT = 32


def _count_queens(task: str) -> str:
    return _Ledger.perform(task)


def count(
    client: Client,
    n: int,
    *,
    run: str | PathLike[str],
    progress: Callable[[float], object] | None = None,
) -> int:
    """The number of ways to place n queens, counted by the workers of `client`, a task to a thread.

    Results are recorded in the folder `run`, on this machine only. It is the ledger of
    `queens count N --run`, so either resumes the other's work. Workers need pyqueens but no shared
    disk, and may come and go. `progress` is called with the share of the missing tasks that is
    done.
    """
    ledger = _Ledger(run, n)
    tasks = ledger.tasks()
    waiting = iter(tasks)
    in_flight: set[Any] = set()
    finished = as_completed(loop=client.loop)

    def top_up() -> None:
        # A large count has more tasks than a scheduler should hold at once.
        wanted = max(_FEWEST_IN_FLIGHT, _TASKS_PER_THREAD * sum(client.nthreads().values()))
        futures = client.map(
            _count_queens, list(islice(waiting, max(0, wanted - len(in_flight)))), pure=False
        )
        in_flight.update(futures)
        finished.update(futures)

    try:
        top_up()
        for done, future in enumerate(finished, start=1):
            ledger.record(future.result())
            in_flight.remove(future)
            if progress:
                progress(done / len(tasks))
            if done % 8 == 0 or not in_flight:
                top_up()
    finally:
        client.cancel(list(in_flight))
    total = ledger.total()
    if total is None:
        raise RuntimeError(
            "the workers returned only part of their work; call this again to count the rest"
        )
    return total
