"""Every program that `queens code` prints builds without a warning, and lists what we do."""

import subprocess
import sys

import pytest

STRATEGIES = ["brute", "rows", "scan", "sets", "arrays", "attacks", "bitmask", "mirror"]
WARNINGS = ["-Wall", "-Wextra", "-Werror"]


def built(queens, language, name):
    """The command that runs a saved program."""
    steps = {
        "python": (None, [sys.executable, name]),
        "javascript": (None, ["node", name]),
        "java": (["javac", "-Xlint", "-Werror", name], ["java", "Main"]),
        "cpp": (["g++", "-std=c++11", *WARNINGS, name], ["./a.out"]),
    }
    build, run = steps[language]
    if build:
        subprocess.run(build, cwd=queens.folder, check=True)
    return run


@pytest.mark.parametrize("language", ["python", "javascript", "java", "cpp"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_prints_the_boards_of_its_strategy_in_the_same_order(queens, strategy, language):
    command = built(queens, language, queens.save(language, queens.code(strategy, language)))
    larger = ("4", "5") if strategy in ("brute", "rows") else ("7", "8")
    for n in "1", "3", *larger:
        printed = subprocess.check_output([*command, n], cwd=queens.folder, text=True)
        assert printed.strip() == queens.run("list", n, "--strategy", strategy).stdout.strip()
