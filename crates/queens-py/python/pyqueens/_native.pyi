from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

__all__ = [
    "VERSION",
    "Board",
    "Diagnosis",
    "Estimate",
    "ListReport",
    "Report",
    "Solutions",
    "_Ledger",
    "_judge",
    "check",
    "check_all",
    "count",
    "estimate",
    "puzzle",
    "solutions",
    "solve",
]

VERSION: str

_Size: TypeAlias = int | str | tuple[int, int]
_Squares: TypeAlias = str | Iterable[str | tuple[int, int]]
_Text: TypeAlias = Board | str | bytes | PathLike[str] | Sequence[object]
_Form: TypeAlias = Literal["grid", "attacks", "perm", "squares", "fen"]

class _Rules(TypedDict, total=False):
    place: _Squares | None
    block: _Squares | None
    board: _Text | None
    pieces: str | None
    torus: bool
    up_to_symmetry: bool

class _Work(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    progress: Callable[[float], object] | None

class _Options(_Rules, _Work): ...

def count(n: _Size | None = None, *, ledger: bool = True, **options: Unpack[_Options]) -> int: ...
def solutions(
    n: _Size | None = None, *, any_order: bool = False, **options: Unpack[_Options]
) -> Solutions: ...
def solve(
    n: _Size | None = None, *, seed: int | None = None, **options: Unpack[_Options]
) -> Board | None: ...
def puzzle(n: int, *, seed: int | None = None, **options: Unpack[_Work]) -> Board | None: ...
def estimate(
    n: int, *, seed: int | None = None, samples: int | None = None, **options: Unpack[_Work]
) -> Estimate: ...
def check(
    text: _Text | None,
    n: _Size | None = None,
    *,
    base: int | None = None,
    form: _Form | None = None,
    **options: Unpack[_Options],
) -> Report: ...
def check_all(
    boards: _Text | Iterable[_Text],
    n: _Size | None = None,
    *,
    base: int | None = None,
    form: _Form | None = None,
    **options: Unpack[_Options],
) -> ListReport: ...
def _judge(
    call: Callable[[int], tuple[str, str, str]], first: int, last: int, seconds: float
) -> Diagnosis: ...

@final
class Board:
    def __new__(
        cls,
        text: _Text,
        n: _Size | None = None,
        *,
        base: int | None = None,
        form: _Form | None = None,
    ) -> Self: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def rows(self) -> list[str]: ...
    @property
    def columns(self) -> list[int]: ...
    def format(
        self, name: Literal["grid", "perm", "perm1", "json", "jsonl", "squares", "fen", "svg"]
    ) -> str: ...
    def __iter__(self) -> Iterator[tuple[int, int]]: ...
    def _repr_svg_(self) -> str | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Board, /) -> bool: ...
    def __le__(self, other: Board, /) -> bool: ...
    def __gt__(self, other: Board, /) -> bool: ...
    def __ge__(self, other: Board, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Board: ...

@final
class Report:
    @property
    def faults(self) -> list[str]: ...
    def __bool__(self) -> bool: ...

@final
class ListReport:
    @property
    def wrong(self) -> list[tuple[int, Report]]: ...
    @property
    def repeated(self) -> list[tuple[int, int]]: ...
    @property
    def missing(self) -> list[Board]: ...
    @property
    def missing_count(self) -> int | None: ...
    @property
    def patterns(self) -> dict[str, str]: ...
    @property
    def causes(self) -> dict[str, str]: ...
    def __bool__(self) -> bool: ...

@final
class Diagnosis:
    @property
    def sizes(self) -> dict[int, bool]: ...
    @property
    def patterns(self) -> dict[str, str]: ...
    @property
    def causes(self) -> dict[str, str]: ...
    def __bool__(self) -> bool: ...

@final
class Estimate:
    @property
    def value(self) -> float: ...
    @property
    def error(self) -> float: ...
    @property
    def mantissa(self) -> float: ...
    @property
    def exponent(self) -> int: ...
    def __float__(self) -> float: ...

@final
class _Ledger:
    def __new__(cls, folder: str | PathLike[str], n: int) -> Self: ...
    def warnings(self) -> list[str]: ...
    def tasks(self) -> list[str]: ...
    @staticmethod
    def perform(task: str, progress: Callable[[float], object] | None = None) -> str: ...
    def record(self, lines: str) -> None: ...
    def total(self) -> int | None: ...
