// Fetches the steps of a search for the Watch view, a stretch at a time.

import { ask, boardOf } from "./engine.js";

/** @import { Steps } from "engine/Steps" */
/** @import { WatchedStep as Step } from "engine/WatchedStep" */
/** @import { State } from "./store.js" */
/** @typedef {Steps & {after: number}} Stretch `after` is the step before the first of them. */

/** A stretch has 500 steps. Most of them should lie the way that the user is going. */
const STEPS_BEHIND = 60;
const STEPS_BEHIND_GOING_BACK = 440;

/** @type {{search: string, stretch: Stretch} | null} */
let latest = null;

/** @param {State} state */
export function searchOf(state) {
  return { ...boardOf(state), strategy: state.strategy };
}

/**
 * The stretch that holds a step, and that step or else the last.
 * @param {State} state
 * @param {number} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<[Stretch, number]>}
 */
export async function stretchAt(state, wanted, signal) {
  const search = JSON.stringify(searchOf(state));
  const known = latest?.search === search ? latest.stretch : null;
  const step = Math.min(wanted, known?.last ?? Infinity);
  if (known && holds(known, step)) return [known, step];

  const isGoingBack = known !== null && step <= known.after;
  const after = Math.max(0, step - (isGoingBack ? STEPS_BEHIND_GOING_BACK : STEPS_BEHIND));
  const reply = await ask("steps", { ...searchOf(state), step: `${after}` }, signal);
  latest = { search, stretch: { ...reply, after } };
  return stretchAt(state, step, signal);
}

/** @type {(stretch: Stretch, step: number) => boolean} */
function holds({ after, steps }, step) {
  return (step > after || after === 0) && step <= after + steps.length;
}

/** @type {(stretch: Stretch, step: number) => Step} */
export function stepOf({ after, steps, firstMemory }, step) {
  /** @type {Step} */
  const start = {
    event: "start",
    square: null,
    objection: null,
    queens: [],
    memory: firstMemory,
    text: "press Play, or step with →",
    finding: null,
    tested: "0",
    placed: "0",
    solutions: "0",
  };
  return step === 0 ? start : steps[step - after - 1];
}
