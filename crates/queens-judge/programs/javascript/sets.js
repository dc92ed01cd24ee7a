/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];
  const columns = new Set();
  const sums = new Set(); // row + col is the same all along a / diagonal,
  const differences = new Set(); // and row - col along the other slant.

  /** @param {number} row */
  function place(row) {
    if (row === n) {
      solutions.push(draw(queens));
      return;
    }
    for (let col = 0; col < n; col++) {
      if (columns.has(col) || sums.has(row + col) || differences.has(row - col)) continue;
      queens.push(col);
      columns.add(col);
      sums.add(row + col);
      differences.add(row - col);
      place(row + 1);
      queens.pop();
      columns.delete(col);
      sums.delete(row + col);
      differences.delete(row - col);
    }
  }

  place(0);
  return solutions;
}
