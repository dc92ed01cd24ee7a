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
      if (n > 1) solutions.push(draw(queens.map((col) => n - 1 - col))); // The mirror image.
      return;
    }
    let free = ~(columns | leftward | rightward) & full;
    const half = Math.floor(n / 2);
    if (row === 0) free &= full >> half; // The left half, and the middle.
    // If the first queen is in the middle, the second decides.
    if (row === 1 && 2 * queens[0] + 1 === n) free &= full >> (half + 1);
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
