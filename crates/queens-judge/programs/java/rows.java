class Solution {
    int n;
    int[] queens; // The column of the queen in each row.
    List<List<String>> solutions;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        solutions = new ArrayList<>();
        place(0);
        return solutions;
    }

    void place(int row) {
        if (row == n) {
            if (isPeaceful()) {
                solutions.add(draw(queens));
            }
            return;
        }
        for (int col = 0; col < n; col++) {
            queens[row] = col; // No undo is needed: the next column overwrites it.
            place(row + 1);
        }
    }

    boolean isPeaceful() {
        for (int b = 0; b < n; b++) {
            for (int a = 0; a < b; a++) {
                if (attack(a, b)) return false;
            }
        }
        return true;
    }

    boolean attack(int a, int b) {
        // On a diagonal, two squares are as far apart in columns as in rows.
        int across = Math.abs(queens[a] - queens[b]);
        return across == 0 || across == b - a;
    }

    List<String> draw(int[] queens) {
        List<String> board = new ArrayList<>();
        for (int col : queens)
            board.add(".".repeat(col) + "Q"
                      + ".".repeat(n - 1 - col));
        return board;
    }
}
