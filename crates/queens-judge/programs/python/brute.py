def solveNQueens(n: int) -> list[list[str]]:
    solutions: list[list[str]] = []
    queens: list[int] = []  # The squares chosen so far, each as row * n + col.

    def attack(a: int, b: int) -> bool:
        down = abs(a // n - b // n)
        across = abs(a % n - b % n)
        return down == 0 or across == 0 or down == across

    def is_peaceful() -> bool:
        return not any(attack(queens[a], queens[b]) for b in range(n) for a in range(b))

    def place(first: int) -> None:
        if len(queens) == n:
            if is_peaceful():
                solutions.append(draw([square % n for square in queens]))
            return
        for square in range(first, n * n):
            queens.append(square)
            place(square + 1)
            queens.pop()

    place(0)
    return solutions
