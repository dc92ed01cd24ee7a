class Solution {
    int n;
    int[] queens; // The column of the queen in each row.
    boolean[] columns, sums, differences;
    List<List<String>> solutions;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        columns = new boolean[n];
        sums = new boolean[2 * n];
        differences = new boolean[2 * n];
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
            int difference = row - col + n - 1; // Adding n - 1 keeps it from going negative.
            if (columns[col] || sums[row + col] || differences[difference]) continue;
            queens[row] = col;
            columns[col] = sums[row + col] = differences[difference] = true;
            place(row + 1);
            columns[col] = sums[row + col] = differences[difference] = false;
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
