// N-Queens: bitmask.
// Three numbers hold the attacked squares of the next row. Bit c is column c.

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

for (const board of solveNQueens(Number(process.argv[2] ?? 8))) {
  console.log(board.join("\n") + "\n");
}
