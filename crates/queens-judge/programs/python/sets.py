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
