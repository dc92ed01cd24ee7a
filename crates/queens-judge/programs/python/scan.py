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
