// N-Queens: scan.
// Test each square against every queen placed so far.

/** @param {number[]} queens */
function draw(queens) {
  const n = queens.length;
  return queens.map((col) => ".".repeat(col) + "Q" + ".".repeat(n - 1 - col));
}

/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];

  /** @type {(row: number, col: number) => boolean} */
  function isSafe(row, col) {
    // On a diagonal, two squares are as far apart in columns as in rows.
    return queens.every((c, r) => c !== col && Math.abs(col - c) !== row - r);
  }

  /** @param {number} row */
  function place(row) {
    if (row === n) {
      solutions.push(draw(queens));
      return;
    }
    for (let col = 0; col < n; col++) {
      if (isSafe(row, col)) {
        queens.push(col);
        place(row + 1);
        queens.pop();
      }
    }
  }

  place(0);
  return solutions;
}

for (const board of solveNQueens(Number(process.argv[2] ?? 8))) {
  console.log(board.join("\n") + "\n");
}
