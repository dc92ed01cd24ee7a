// Shows what a strategy remembers.

import { html } from "./dom.js";

/** @import { Memory } from "engine/Memory" */

/**
 * @param {Memory} memory
 * @param {string | undefined} variable Its name in the code, if that differs.
 */
export function drawMemory({ name, numbers = [], flags = [], grid }, variable) {
  const cells = [
    ...numbers.map((number) => html("span", "", `${number}`)),
    ...flags.map((flag) => html("span", flag ? "set" : "", flag ? "1" : "0")),
  ];
  const absent = html("span", "quiet", grid ? "counted on the board" : "none yet");
  const label = html("div", "quiet", variable ? `${variable} (${name})` : name);
  return html("div", "", label, cells.length ? html("div", "cells", ...cells) : absent);
}
