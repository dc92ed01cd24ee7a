// Says that work is under way, or why it failed. Both float, so they are in sight on any screen.

import { byId, sentence } from "./dom.js";

/** @param {boolean} isBusy */
export function showBusy(isBusy) {
  byId("busy").hidden = !isBusy;
  byId("views").ariaBusy = String(isBusy);
}

/** @param {unknown} error */
export function showProblem(error) {
  byId("problem-text").textContent = sentence(error instanceof Error ? error.message : `${error}`);
  byId("problem").hidden = false;
}

export function hideProblem() {
  byId("problem").hidden = true;
}
