class Solution {
    int n;
    int[] queens; // The square of each queen, as row * n + col.
    List<List<String>> solutions;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        solutions = new ArrayList<>();
        place(0, 0);
        return solutions;
    }

    void place(int placed, int first) {
        if (placed == n) {
            if (isPeaceful()) {
                solutions.add(draw(queens));
            }
            return;
        }
        for (int square = first; square < n * n; square++) {
            queens[placed] = square; // No undo is needed: the next square overwrites it.
            place(placed + 1, square + 1);
        }
    }

    boolean isPeaceful() {
        for (int b = 0; b < n; b++) {
            for (int a = 0; a < b; a++) {
                if (attack(queens[a], queens[b])) return false;
            }
        }
        return true;
    }

    boolean attack(int a, int b) {
        int down = Math.abs(a / n - b / n);
        int across = Math.abs(a % n - b % n);
        return down == 0 || across == 0 || down == across;
    }

    List<String> draw(int[] queens) {
        List<String> board = new ArrayList<>();
        for (int square : queens) {
            String left = ".".repeat(square % n);
            String right = ".".repeat(n - 1 - square % n);
            board.add(left + "Q" + right);
        }
        return board;
    }
}
