"""List, count, complete and check N-Queens boards.

>>> import pyqueens
>>> pyqueens.count(8)
92
>>> pyqueens.solve(4).columns
[1, 3, 0, 2]
>>> bool(pyqueens.check("b4 d3 a2 c1"))
True
"""

from ._judge import test
from ._native import (
    VERSION,
    Board,
    Diagnosis,
    Estimate,
    ListReport,
    Report,
    Solutions,
    check,
    check_all,
    count,
    estimate,
    puzzle,
    solutions,
    solve,
)

__version__ = VERSION

__all__ = [
    "Board",
    "Diagnosis",
    "Estimate",
    "ListReport",
    "Report",
    "Solutions",
    "check",
    "check_all",
    "count",
    "estimate",
    "puzzle",
    "solutions",
    "solve",
    "test",
]
