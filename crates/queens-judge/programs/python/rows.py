def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The column of the queen in each row so far.

    def attack(a: int, b: int) -> bool:
        # On a diagonal, two squares are as far apart in columns as in rows.
        return abs(queens[a] - queens[b]) in (0, b - a)

    def is_peaceful() -> bool:
        return not any(attack(a, b) for b in range(n) for a in range(b))

    def place(row: int) -> None:
        if row == n:
            if is_peaceful():
                solutions.append(draw(queens))
            return
        for col in range(n):
            queens.append(col)
            place(row + 1)
            queens.pop()

    place(0)
    return solutions
