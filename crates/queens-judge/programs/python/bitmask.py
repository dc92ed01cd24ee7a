# N-Queens: bitmask.
# Three numbers hold the attacked squares of the next row. Bit c is column c.

import sys


def draw(queens: list[int]) -> list[str]:
    n = len(queens)
    return ["." * col + "Q" + "." * (n - 1 - col) for col in queens]


def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.
    full = (1 << n) - 1

    def place(row: int, columns: int, leftward: int, rightward: int) -> None:
        if row == n:
            solutions.append(draw(queens))
            return
        free = ~(columns | leftward | rightward) & full
        while free:
            bit = free & -free  # The lowest 1.
            free -= bit
            queens.append(bit.bit_length() - 1)
            # One row down, each diagonal has moved over by one square.
            place(row + 1, columns | bit, (leftward | bit) >> 1, (rightward | bit) << 1)
            queens.pop()

    place(0, 0, 0, 0)
    return solutions


if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 8
    for board in solveNQueens(n):
        print("\n".join(board), end="\n\n")
