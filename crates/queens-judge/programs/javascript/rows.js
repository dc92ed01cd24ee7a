/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];

  /** @type {(a: number, b: number) => boolean} */
  function attack(a, b) {
    // On a diagonal, two squares are as far apart in columns as in rows.
    const across = Math.abs(queens[a] - queens[b]);
    return across === 0 || across === b - a;
  }

  function isPeaceful() {
    for (let b = 0; b < n; b++) {
      for (let a = 0; a < b; a++) if (attack(a, b)) return false;
    }
    return true;
  }

  /** @param {number} row */
  function place(row) {
    if (row === n) {
      if (isPeaceful()) {
        solutions.push(draw(queens));
      }
      return;
    }
    for (let col = 0; col < n; col++) {
      queens.push(col);
      place(row + 1);
      queens.pop();
    }
  }

  place(0);
  return solutions;
}
