class Solution {
    int n;
    int[] queens; // The column of the queen in each row.
    int[][] attackers; // Counts, not flags: two queens may attack one square.
    List<List<String>> solutions;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        attackers = new int[n][n];
        solutions = new ArrayList<>();
        place(0);
        return solutions;
    }

    void place(int row) {
        if (row == n) {
            solutions.add(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            if (attackers[row][col] == 0) {
                queens[row] = col;
                spread(row, col, +1);
                place(row + 1);
                spread(row, col, -1);
            }
        }
    }

    void spread(int row, int col, int change) {
        for (int r = row + 1; r < n; r++) {
            int distance = r - row;
            attackers[r][col] += change;
            if (col - distance >= 0) attackers[r][col - distance] += change;
            if (col + distance < n) attackers[r][col + distance] += change;
        }
    }

    List<String> draw(int[] queens) {
        List<String> board = new ArrayList<>();
        for (int col : queens)
            board.add(".".repeat(col) + "Q"
                      + ".".repeat(n - 1 - col));
        return board;
    }
}
