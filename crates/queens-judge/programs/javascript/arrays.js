/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];
  const columns = Array(n).fill(false);
  const sums = Array(2 * n).fill(false);
  const differences = Array(2 * n).fill(false);

  /** @param {number} row */
  function place(row) {
    if (row === n) {
      solutions.push(draw(queens));
      return;
    }
    for (let col = 0; col < n; col++) {
      const difference = row - col + n - 1; // Adding n - 1 keeps it from going negative.
      if (columns[col] || sums[row + col] || differences[difference]) continue;
      queens.push(col);
      columns[col] = sums[row + col] = differences[difference] = true;
      place(row + 1);
      queens.pop();
      columns[col] = sums[row + col] = differences[difference] = false;
    }
  }

  place(0);
  return solutions;
}
