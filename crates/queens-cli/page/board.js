// Draws a board. It knows nothing of the rules: the engine says what to show.

import { svg } from "./page.js";

/** @import { Square } from "./page.js" */

/**
 * @typedef {object} Picture
 * @property {Square[]} queens
 * @property {Square[]} [given] Queens in another colour.
 * @property {Square[]} [ghosts] Queens that are only being tried.
 * @property {Square[]} [blocked]
 * @property {Square[]} [dots]
 * @property {[Square, string][]} [lit] Squares to tint, each with a class.
 * @property {Square[][]} [rays]
 * @property {number[][]} [counts]
 * @property {boolean} [labelled]
 */

/**
 * @param {Square} square
 * @param {number} n
 */
export function nameOf([row, col], n) {
  return `${String.fromCharCode(97 + col)}${n - row}`;
}

/**
 * A square is 100 units wide.
 * @param {number} n
 * @param {Picture} picture
 */
export function drawBoard(
  n,
  {
    queens,
    given = [],
    ghosts = [],
    blocked = [],
    dots = [],
    lit = [],
    rays = [],
    counts = [],
    labelled,
  },
) {
  const [side, margin] = [100 * n, labelled ? 5 * n : 0];
  const lines = [...Array(n).keys()];
  /** @type {(square: Square) => string} */
  const outline = ([row, col]) => `M${100 * col} ${100 * row}h100v100h-100Z`;
  /** @type {(square: Square, look: string) => Element} */
  const queen = ([row, col], look) =>
    svg("use", { href: "icon.svg#queen", x: 100 * col, y: 100 * row, class: look });
  /** @type {(x: number, y: number, text: string) => Element} */
  const label = (x, y, text) => svg("text", { x, y, class: "label", "font-size": 2.6 * n }, text);
  const dark = lines.flatMap((row) =>
    lines.filter((col) => (row + col) % 2).map((col) => outline([row, col])),
  );
  const where = [...given, ...queens].map((square) => nameOf(square, n)).join(" ") || "no square";
  return svg(
    "svg",
    {
      viewBox: `${-margin} 0 ${side + margin} ${side + margin}`,
      role: "img",
      "aria-label": `Queens on ${where}`,
    },
    svg("rect", { width: side, height: side, class: "light" }),
    svg("path", { d: dark.join(""), class: "dark" }),
    svg("path", { d: blocked.map(outline).join(""), class: "blocked" }),
    svg("path", {
      d: blocked
        .map(([row, col]) => `M${100 * col + 32} ${100 * row + 32}l36 36m0-36l-36 36`)
        .join(""),
      class: "cross",
    }),
    ...lit.map(([at, look]) => svg("path", { d: outline(at), class: `lit ${look}` })),
    ...dots.map(([row, col]) =>
      svg("circle", { cx: 100 * col + 50, cy: 100 * row + 50, r: 7, class: "dot" }),
    ),
    ...counts.flatMap((numbers, row) =>
      numbers.flatMap((count, col) =>
        count
          ? svg("text", { x: 100 * col + 92, y: 100 * row + 30, class: "count" }, `${count}`)
          : [],
      ),
    ),
    ...rays.map((ends) =>
      svg("path", {
        d: `M${ends.map(([row, col]) => `${100 * col + 50} ${100 * row + 55}`).join("L")}`,
        class: "ray",
      }),
    ),
    ...ghosts.map((at) => queen(at, "queen ghost")),
    ...queens.map((at) => queen(at, "queen")),
    ...given.map((at) => queen(at, "given")),
    ...(labelled ? lines : []).flatMap((line) => [
      label(100 * line + 50, side + margin / 2, nameOf([0, line], n)[0]),
      label(-margin / 2, 100 * line + 50, `${n - line}`),
    ]),
  );
}
