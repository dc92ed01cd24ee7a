// N-Queens: {strategy}.
// {summary}

/** @param {number[]} queens */
function draw(queens) {
  const n = queens.length;
  return queens.map((col) => ".".repeat(col) + "Q" + ".".repeat(n - 1 - col));
}

{solution}

for (const board of solveNQueens(Number(process.argv[2] ?? {size}))) {
  console.log(board.join("\n") + "\n");
}
