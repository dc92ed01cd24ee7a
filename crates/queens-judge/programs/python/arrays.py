def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.
    columns = [False] * n
    sums = [False] * (2 * n - 1)
    differences = [False] * (2 * n - 1)

    def place(row: int) -> None:
        if row == n:
            solutions.append(draw(queens))
            return
        for col in range(n):
            difference = row - col + n - 1  # Adding n - 1 keeps it from going negative.
            if columns[col] or sums[row + col] or differences[difference]:
                continue
            queens.append(col)
            columns[col] = sums[row + col] = differences[difference] = True
            place(row + 1)
            queens.pop()
            columns[col] = sums[row + col] = differences[difference] = False

    place(0)
    return solutions
