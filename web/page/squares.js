// The invisible buttons that lie over the squares in Play. Only one is a tab stop, and the arrow
// keys move among them.

import { nameOf, squaresOf } from "./board.js";
import { byId, html } from "./dom.js";

/** @import { Square } from "./address.js" */
/** @import { Frame } from "./board.js" */

/** @type {Map<string, Square>} */
const DIRECTIONS = new Map([
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
]);

/** @type {HTMLElement[]} In reading order. */
let buttons = [];
/** The size of the board on the screen. */
export let side = 0;
/** @type {Square} */
export let cursor = [0, 0];

/**
 * @param {Frame} frame
 * @param {(square: Square) => string} contentOf
 * @param {(square: Square) => unknown} press
 */
export function drawSquares(frame, contentOf, press) {
  const squares = squaresOf(frame);
  if (frame.rows !== side) {
    const hadFocus = byId("squares").matches(":focus-within");
    side = frame.rows;
    buttons = squares.map((square) => newButton(square, press));
    byId("squares").style.gridTemplate = `repeat(${side}, 1fr) / repeat(${side}, 1fr)`;
    byId("squares").replaceChildren(...buttons);
    setCursor([0, 0]);
    if (hadFocus) focusCursor();
  }
  squares.forEach((square, at) => {
    buttons[at].ariaLabel = `${nameOf(square, frame)}, ${contentOf(square)}`;
  });
}

/** @type {(square: Square, press: (square: Square) => unknown) => HTMLElement} */
function newButton(square, press) {
  const button = html("button", "");
  button.addEventListener("focus", () => setCursor(square));
  button.addEventListener("click", () => {
    setCursor(square);
    press(square);
  });
  return button;
}

/** @param {Square} square */
function buttonOn([row, col]) {
  return buttons[row * side + col];
}

/** @param {Square} square */
function setCursor(square) {
  cursor = square;
  for (const button of buttons) button.tabIndex = button === buttonOn(square) ? 0 : -1;
}

/** @param {Square} square Enter will then press it, if the keys are the board's. */
export function pointAt(square) {
  const hadFocus = byId("squares").matches(":focus-within");
  setCursor(square);
  if (hadFocus) focusCursor();
}

export function focusCursor() {
  buttonOn(cursor)?.focus({ preventScroll: true });
}

/** @param {string} key */
export function arrowAction(key) {
  const direction = DIRECTIONS.get(key);
  if (!direction) return undefined;
  const onBoard = (/** @type {number} */ line) => Math.max(0, Math.min(side - 1, line));
  return () => {
    setCursor([onBoard(cursor[0] + direction[0]), onBoard(cursor[1] + direction[1])]);
    buttonOn(cursor)?.focus();
  };
}
