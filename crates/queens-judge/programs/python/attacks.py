def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.
    attackers = [[0] * n for _ in range(n)]  # Counts, not flags: two queens may attack one square.

    def spread(row: int, col: int, change: int) -> None:
        for r in range(row + 1, n):
            for c in (col - (r - row), col, col + (r - row)):
                if 0 <= c < n:
                    attackers[r][c] += change

    def place(row: int) -> None:
        if row == n:
            solutions.append(draw(queens))
            return
        for col in range(n):
            if attackers[row][col] == 0:
                queens.append(col)
                spread(row, col, +1)
                place(row + 1)
                queens.pop()
                spread(row, col, -1)

    place(0)
    return solutions
