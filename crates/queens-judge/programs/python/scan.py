# N-Queens: scan.
# Test each square against every queen placed so far.

import sys


def draw(queens: list[int]) -> list[str]:
    n = len(queens)
    return ["." * col + "Q" + "." * (n - 1 - col) for col in queens]


def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.

    def is_safe(row: int, col: int) -> bool:
        # On a diagonal, two squares are as far apart in columns as in rows.
        return all(c != col and abs(col - c) != row - r for r, c in enumerate(queens))

    def place(row: int) -> None:
        if row == n:
            solutions.append(draw(queens))
            return
        for col in range(n):
            if is_safe(row, col):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return solutions


if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 8
    for board in solveNQueens(n):
        print("\n".join(board), end="\n\n")
