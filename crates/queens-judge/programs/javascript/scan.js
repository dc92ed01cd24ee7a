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
