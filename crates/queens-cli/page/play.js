// The Play view: the user places queens and blocks squares, and the engine says what follows.

import { drawBoard, nameOf } from "./board.js";
import { ask, byId, count, go, html, onClick, sentence, state, typed } from "./page.js";

/** @import { Square } from "./page.js" */

/**
 * @typedef {object} Position
 * @property {Square[]} queens
 * @property {Square[]} blocked
 * @property {Square[]} attacked
 * @property {{squares: Square[], text: string}[]} attacks
 * @property {boolean} solved
 */

/** @type {Position | null} */
let position = null;

/** @param {"given" | "place" | "block"} key */
function listed(key) {
  return state[key].split(",").filter(Boolean);
}

export async function show() {
  position = /** @type {Position} */ (await ask("position"));
  const { queens, attacks, solved } = position;
  const left = Number(state.n) - queens.length;
  draw(position, null);
  const progress = solved
    ? "solved: no queen attacks another"
    : `${left} ${left === 1 ? "queen" : "queens"} to go`;
  byId("verdict").textContent = sentence(attacks[0]?.text ?? progress);
  byId("completions").textContent = "…";
  byId("completions").textContent = (await count()) ?? "Too many to count here";
}

/**
 * @param {Position} position
 * @param {Square | null} hint
 */
function draw({ queens, blocked, attacked, attacks, solved }, hint) {
  const n = Number(state.n);
  /** @type {(squares: Square[], square: Square) => boolean} */
  const has = (squares, [row, col]) =>
    squares.some((other) => other[0] === row && other[1] === col);
  const given = queens.filter((square) => listed("given").includes(typed([square])));
  const [lit, look] = hint
    ? [[hint], "hint"]
    : solved
      ? [queens, "solution"]
      : [attacks.flatMap(({ squares }) => squares), "reject"];
  byId("play-board").replaceChildren(
    drawBoard(n, {
      queens: queens.filter((square) => !has(given, square)),
      given,
      blocked,
      dots: solved ? [] : attacked.filter((square) => !has(blocked, square)),
      rays: attacks.map(({ squares }) => squares),
      lit: lit.map((square) => [square, look]),
      labelled: true,
    }),
  );
  if (byId("squares").children.length !== n * n) layButtons(n);
  [...byId("squares").children].forEach((button, index) => {
    const square = /** @type {Square} */ ([Math.floor(index / n), index % n]);
    const content = has(queens, square)
      ? "queen"
      : has(blocked, square)
        ? "blocked"
        : has(attacked, square)
          ? "attacked"
          : "free";
    button.ariaLabel = `${nameOf(square, n)}, ${content}`;
  });
}

/**
 * An invisible button lies over each square. Only one is a tab stop; the arrows move among them.
 * @param {number} n
 */
function layButtons(n) {
  const buttons = Array.from({ length: n * n }, () => html("button", ""));
  const moves = new Map(
    Object.entries({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -n, ArrowDown: n }),
  );
  buttons.forEach((button, index) => {
    const square = typed([[Math.floor(index / n), index % n]]);
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener("focus", () =>
      buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)),
    );
    button.addEventListener("click", () =>
      toggle(square, byId("tool-block").checked ? "block" : "place"),
    );
    button.addEventListener("keydown", (event) => {
      const move = moves.get(event.key);
      if (move) event.preventDefault();
      if (move) buttons[index + move]?.focus();
      if (event.key.toLowerCase() === "b" && !event.ctrlKey && !event.metaKey)
        toggle(square, "block");
    });
  });
  byId("squares").style.gridTemplate = `repeat(${n}, 1fr) / repeat(${n}, 1fr)`;
  byId("squares").replaceChildren(...buttons);
}

/**
 * @param {string} square
 * @param {"place" | "block"} key
 */
function toggle(square, key) {
  if (listed("given").includes(square)) {
    byId("verdict").textContent = "That queen belongs to the puzzle. Clear removes it.";
    return;
  }
  const without = {
    place: listed("place").filter((it) => it !== square),
    block: listed("block").filter((it) => it !== square),
  };
  if (!listed(key).includes(square)) without[key].push(square);
  go({ place: without.place.join(), block: without.block.join(), step: "0" });
}

onClick("clear", () => go({ given: "", place: "", block: "", step: "0" }));

onClick("hint", async () => {
  const { square, text } = /** @type {{square?: Square, text: string}} */ (await ask("hint"));
  if (position) draw(position, square ?? null);
  byId("verdict").textContent = text;
});

onClick("puzzle", async () => {
  const seed = `${Math.floor(Math.random() * 2 ** 32)}`;
  const { queens } = /** @type {{queens: Square[]}} */ (
    await ask("puzzle", { seed, place: "", block: "" })
  );
  go({ given: typed(queens), place: "", block: "", step: "0" });
});
