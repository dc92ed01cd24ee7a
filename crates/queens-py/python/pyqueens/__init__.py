"""List, count, complete and check N-Queens boards.

>>> import pyqueens
>>> pyqueens.count(8)
92
>>> pyqueens.solve(4).columns
[1, 3, 0, 2]
>>> bool(pyqueens.check("b4 d3 a2 c1"))
True
"""

from ._native import (
    Board,
    Estimate,
    Report,
    Solutions,
    check,
    count,
    estimate,
    puzzle,
    solutions,
    solve,
)

__all__ = [
    "Board",
    "Estimate",
    "Report",
    "Solutions",
    "check",
    "count",
    "estimate",
    "puzzle",
    "solutions",
    "solve",
]
