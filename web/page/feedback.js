// Says that work is under way, or why it failed. Both float, so they are in sight on any screen.

import { byId, sentence, withCode } from "./dom.js";

/** @param {boolean} isBusy */
export function showBusy(isBusy) {
  byId("busy").hidden = !isBusy;
  byId("views").ariaBusy = String(isBusy);
}

/** @param {unknown} error */
export function showProblem(error) {
  const message = error instanceof Error ? error.message : `${error}`;
  byId("problem-text").replaceChildren(...withCode(sentence(message)));
  byId("problem").hidden = false;
}

export function hideProblem() {
  byId("problem").hidden = true;
}
