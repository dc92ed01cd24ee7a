class Solution {
    int n;
    int[] queens; // The column of the queen in each row.
    int full; // A 1 for each column.
    List<List<String>> solutions;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        full = (1 << n) - 1;
        solutions = new ArrayList<>();
        place(0, 0, 0, 0);
        return solutions;
    }

    void place(int row, int columns, int leftward, int rightward) {
        if (row == n) {
            solutions.add(draw(queens));
            return;
        }
        int free = ~(columns | leftward | rightward) & full;
        while (free != 0) {
            int bit = free & -free; // The lowest 1.
            free -= bit;
            queens[row] = Integer.numberOfTrailingZeros(bit);
            // One row down, each diagonal has moved over by one square.
            place(row + 1, columns | bit, (leftward | bit) >> 1, (rightward | bit) << 1);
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
