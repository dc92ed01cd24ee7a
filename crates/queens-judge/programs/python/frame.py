# N-Queens: {strategy}.
# {summary}

import sys


def draw(queens: list[int]) -> list[str]:
    n = len(queens)
    return ["." * col + "Q" + "." * (n - 1 - col) for col in queens]


{solution}


if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else {size}
    for board in solveNQueens(n):
        print("\n".join(board), end="\n\n")
