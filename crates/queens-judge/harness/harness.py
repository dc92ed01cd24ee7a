"""Calls a learner's Python function, for `queens test` or in the page's sandbox.

The protocol is in src/protocol.rs.
"""

from __future__ import annotations

import importlib
import json
import sys
import textwrap
import traceback
from collections.abc import Callable
from typing import Any

FILE = "solution.py"
MOST_BYTES = 2 << 30
# LeetCode's editor needs no imports. Where two have one name, the later wins.
OPENED = "typing math operator string random heapq bisect copy functools itertools collections"


def ready_made_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for module in OPENED.split():
        exec(f"from {module} import *", names)
    for module in [*OPENED.split(), "re", "sys"]:
        names[module] = importlib.import_module(module)
    names.update(pow=pow, xrange=range, __name__="solution")
    return names


def find(names: dict[str, Any], entry: str) -> Callable[[int], object] | None:
    """The function, as a method of a new Solution for each call if it is one."""
    classes = [names.get("Solution"), *(it for it in names.values() if isinstance(it, type))]
    holder = next((it for it in classes if hasattr(it, entry)), None)
    if holder is None:
        function = names.get(entry)
        if not callable(function):
            return None
        if getattr(function, "__code__", find.__code__).co_varnames[:1] != ("self",):
            bare: Callable[[int], object] = function
            return bare
        # Methods that were copied without their class.
        holder = type("Solution", (), {k: v for k, v in names.items() if not k.startswith("__")})
    solution: Any = holder
    return lambda n: getattr(solution(), entry)(n)


def run(tell: Callable[[str], None], entry: str, sizes: range) -> None:
    with open(FILE, encoding="utf-8") as file:
        source = textwrap.dedent(file.read())
    try:
        code = compile(source, FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        message = getattr(error, "msg", error)
        line = getattr(error, "lineno", None) or 0
        tell(f"invalid {line} {type(error).__name__}: {message}")
        return
    tell("compiled")
    names = ready_made_names()
    exec(code, names)
    function = find(names, entry)
    if function is None:
        tell("absent")
        return
    for n in sizes:
        tell("answer " + json.dumps(function(n), default=repr))


def call_each_size(tell: Callable[[str], None], entry: str, first: int, last: int) -> None:
    try:
        run(tell, entry, range(first, last + 1))
    except BaseException as error:
        traceback.clear_frames(error.__traceback__)
        frames = reversed(traceback.extract_tb(error.__traceback__))
        lines = ",".join(str(frame.lineno) for frame in frames if frame.filename == FILE)
        message = traceback.format_exception_only(type(error), error)[-1].strip()
        tell(f"error {lines or 0} {message}")


def main() -> None:
    entry, first, last = sys.argv[1:]
    del sys.argv[1:]
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    with open("replies", "a", encoding="utf-8", errors="replace") as replies:

        def tell(text: str) -> None:
            print(text.replace("\n", " "), file=replies, flush=True)

        call_each_size(tell, entry, int(first), int(last))


if __name__ == "__main__":
    main()
