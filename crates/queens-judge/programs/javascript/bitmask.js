/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];
  const full = (1 << n) - 1;

  /** @type {(row: number, columns: number, leftward: number, rightward: number) => void} */
  function place(row, columns, leftward, rightward) {
    if (row === n) {
      solutions.push(draw(queens));
      return;
    }
    let free = ~(columns | leftward | rightward) & full;
    while (free !== 0) {
      const bit = free & -free; // The lowest 1.
      free -= bit;
      queens.push(31 - Math.clz32(bit));
      // One row down, each diagonal has moved over by one square.
      place(row + 1, columns | bit, (leftward | bit) >> 1, (rightward | bit) << 1);
      queens.pop();
    }
  }

  place(0, 0, 0, 0);
  return solutions;
}
