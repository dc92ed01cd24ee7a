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
