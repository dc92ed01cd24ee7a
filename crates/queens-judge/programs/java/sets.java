class Solution {
    int n;
    int[] queens; // The column of the queen in each row.
    Set<Integer> columns = new HashSet<>();
    Set<Integer> sums = new HashSet<>(); // row + col is the same all along a / diagonal,
    Set<Integer> differences = new HashSet<>(); // and row - col along the other slant.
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
            if (columns.contains(col)) continue;
            if (sums.contains(row + col) || differences.contains(row - col)) continue;
            queens[row] = col;
            columns.add(col);
            sums.add(row + col);
            differences.add(row - col);
            place(row + 1);
            columns.remove(col);
            sums.remove(row + col);
            differences.remove(row - col);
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
