// N-Queens: brute.
// Put n queens on any n squares in every way, and only then look for attacks.

/** @param {number[]} queens */
function draw(queens) {
  const n = queens.length;
  return queens.map((col) => ".".repeat(col) + "Q" + ".".repeat(n - 1 - col));
}

/** @param {number} n */
function solveNQueens(n) {
  /** @type {string[][]} */
  const solutions = [];
  /** @type {number[]} The squares chosen so far, each as row * n + col. */
  const queens = [];

  /** @type {(a: number, b: number) => boolean} */
  function attack(a, b) {
    const down = Math.abs(Math.floor(a / n) - Math.floor(b / n));
    const across = Math.abs((a % n) - (b % n));
    return down === 0 || across === 0 || down === across;
  }

  function isPeaceful() {
    for (let b = 0; b < n; b++) {
      for (let a = 0; a < b; a++) if (attack(queens[a], queens[b])) return false;
    }
    return true;
  }

  /** @param {number} first */
  function place(first) {
    if (queens.length === n) {
      if (isPeaceful()) {
        solutions.push(draw(queens.map((square) => square % n)));
      }
      return;
    }
    for (let square = first; square < n * n; square++) {
      queens.push(square);
      place(square + 1);
      queens.pop();
    }
  }

  place(0);
  return solutions;
}

for (const board of solveNQueens(Number(process.argv[2] ?? 4))) {
  console.log(board.join("\n") + "\n");
}
