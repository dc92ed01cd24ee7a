/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];
  // Counts, not flags: two queens may attack one square.
  const attackers = Array.from({ length: n }, () => Array(n).fill(0));

  /** @type {(row: number, col: number, change: number) => void} */
  function spread(row, col, change) {
    for (let r = row + 1; r < n; r++) {
      for (const c of [col - (r - row), col, col + (r - row)]) {
        if (c >= 0 && c < n) attackers[r][c] += change;
      }
    }
  }

  /** @param {number} row */
  function place(row) {
    if (row === n) {
      solutions.push(draw(queens));
      return;
    }
    for (let col = 0; col < n; col++) {
      if (attackers[row][col] === 0) {
        queens.push(col);
        spread(row, col, +1);
        place(row + 1);
        queens.pop();
        spread(row, col, -1);
      }
    }
  }

  place(0);
  return solutions;
}
