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
            solutions.add(draw(queens));
            return;
        }
        for (int col = 0; col < n; col++) {
            if (isSafe(row, col)) {
                queens[row] = col; // No undo is needed: the next column overwrites it.
                place(row + 1);
            }
        }
    }

    boolean isSafe(int row, int col) {
        for (int r = 0; r < row; r++) {
            // On a diagonal, two squares are as far apart in columns as in rows.
            if (queens[r] == col || Math.abs(col - queens[r]) == row - r) return false;
        }
        return true;
    }

    List<String> draw(int[] queens) {
        List<String> board = new ArrayList<>();
        for (int col : queens)
            board.add(".".repeat(col) + "Q"
                      + ".".repeat(n - 1 - col));
        return board;
    }
}
