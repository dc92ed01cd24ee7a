# N-Queens: sets.
# Remember the columns and diagonals in use, so that a test is three lookups.

import sys


def draw(queens: list[int]) -> list[str]:
    n = len(queens)
    return ["." * col + "Q" + "." * (n - 1 - col) for col in queens]


def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.
    columns: set[int] = set()
    sums: set[int] = set()  # row + col is the same all along a / diagonal,
    differences: set[int] = set()  # and row - col along the other slant.

    def place(row: int) -> None:
        if row == n:
            solutions.append(draw(queens))
            return
        for col in range(n):
            if col in columns or row + col in sums or row - col in differences:
                continue
            queens.append(col)
            columns.add(col)
            sums.add(row + col)
            differences.add(row - col)
            place(row + 1)
            queens.pop()
            columns.remove(col)
            sums.remove(row + col)
            differences.remove(row - col)

    place(0)
    return solutions


if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 8
    for board in solveNQueens(n):
        print("\n".join(board), end="\n\n")
