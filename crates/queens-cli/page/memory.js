// Shows what a strategy remembers.

import { html } from "./dom.js";

/** @typedef {{name: string, numbers?: number[], flags?: boolean[], grid?: number[][]}} Memory */

/** @param {Memory} memory */
export function drawMemory({ name, numbers = [], flags = [], grid }) {
  const cells = [
    ...numbers.map((number) => html("span", "", `${number}`)),
    ...flags.map((flag) => html("span", flag ? "set" : "", flag ? "1" : "0")),
  ];
  const absent = html("span", "quiet", grid ? "counted on the board" : "none yet");
  return html(
    "div",
    "",
    html("span", "quiet", name),
    cells.length ? html("div", "cells", ...cells) : absent,
  );
}
