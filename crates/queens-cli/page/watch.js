// The Watch view: steps through a search that the engine runs.

import { drawBoard } from "./board.js";
import { drawMemory } from "./memory.js";
import { ask, attempt, byId, go, grouped, onClick, remember, sentence, state } from "./page.js";
import { drawTree } from "./tree.js";

/** @import { Square } from "./page.js" */
/** @import { Memory } from "./memory.js" */

/**
 * @typedef {object} Step
 * @property {string} event
 * @property {Square | null} square
 * @property {{square: Square, queen: Square | null} | null} objection
 * @property {Square[]} queens
 * @property {Memory[]} memory
 * @property {string} text
 * @property {string} tested
 * @property {string} placed
 * @property {string} solutions
 */

/**
 * @typedef {object} Reply
 * @property {Step[]} steps
 * @property {{step: number, path: Square[], solved: boolean}[]} nodes
 * @property {number | null} last The search's last step, if it is near.
 * @property {Square[]} given
 * @property {Square[]} blocked
 */

const NODES_SHOWN = 300;
/** Steps before the one asked for are fetched with it, so that stepping back needs no request. */
const STEPS_BEHIND = 60;

/** @type {Step} */
const START = {
  event: "start",
  square: null,
  objection: null,
  queens: [],
  memory: [],
  tested: "0",
  placed: "0",
  solutions: "0",
  text: "press Play, or step with the arrow keys",
};

/** @type {(Reply & {after: number}) | null} */
let loaded = null;
/** Counts moves and pauses, so that a late reply or timer can see that it is out of date. */
let moves = 0;
let timer = 0;

export async function show() {
  loaded = null;
  byId("strategy").value = state.strategy;
  byId("speed").value = state.speed;
  byId("about").textContent =
    document.querySelector("#strategy :checked")?.getAttribute("data-about") ?? "";
  byId("givens").hidden = !(state.given || state.place || state.block);
  if (!/^\d{1,15}$/.test(state.step))
    throw new Error("the step in the address must be a whole number, 0 or more");
  await moveTo(Number(state.step));
}

/**
 * @param {number} wanted
 * @returns {Promise<boolean>} Whether the search goes on from there, and nothing else has moved it meanwhile.
 */
async function moveTo(wanted) {
  const move = ++moves;
  const at = Math.max(0, Math.min(wanted, loaded?.last ?? Infinity));
  if (
    !loaded ||
    at > loaded.after + loaded.steps.length ||
    (at <= loaded.after && loaded.after > 0)
  ) {
    const after = Math.max(0, at - STEPS_BEHIND);
    const reply = /** @type {Reply} */ (
      await ask("steps", { strategy: state.strategy, step: `${after}` })
    );
    if (move !== moves) return false;
    loaded = { ...reply, after };
    return moveTo(at);
  }
  remember({ step: `${at}` });
  draw(at, loaded.steps[at - loaded.after - 1] ?? START, loaded);
  return at !== loaded.last;
}

/**
 * @param {number} at
 * @param {Step} step
 * @param {Reply} reply
 */
function draw(
  at,
  { event, square, objection, queens, memory, text, ...figures },
  { nodes, last, given, blocked },
) {
  const n = Number(state.n);
  const focus = event === "solution" ? queens : square ? [square] : [];
  byId("watch-board").replaceChildren(
    drawBoard(n, {
      queens,
      given,
      blocked,
      ghosts: event === "try" || event === "reject" ? focus : [],
      lit: focus.map((lit) => [lit, objection ? "reject" : event]),
      rays: objection?.queen ? [[objection.queen, objection.square]] : [],
      counts: memory.find(({ grid }) => grid)?.grid,
      labelled: true,
    }),
  );
  byId("sentence").textContent = sentence(at === last ? `${text}. That ends the search` : text);
  byId("memory").replaceChildren(...memory.map(drawMemory));
  for (const [id, value] of Object.entries({ step: at, ...figures }))
    byId(id).textContent = grouped(value);
  for (const line of byId("template").children)
    line.ariaCurrent = line.getAttribute("data-event") === event ? "step" : null;
  const grown = nodes.filter(({ step }) => step <= at).slice(-NODES_SHOWN);
  byId("tree").replaceChildren(drawTree(grown, queens, n));
  byId("tree-note").textContent =
    Number(figures.placed) > grown.length
      ? `its latest ${grown.length} nodes`
      : "a node for each queen placed";
}

/** @param {boolean} isPlaying */
function showPlaying(isPlaying) {
  byId("run").textContent = isPlaying ? "Pause" : "Play";
  // A screen reader could not keep up with a running search.
  byId("sentence").ariaLive = isPlaying ? "off" : "polite";
}

export function pause() {
  moves++;
  clearTimeout(timer);
  timer = 0;
  showPlaying(false);
}

function play() {
  const perSecond = 2 ** byId("speed").valueAsNumber;
  const stride = Math.ceil(perSecond / 32);
  const tick = async () => {
    const mine = timer;
    let goesOn = false;
    try {
      goesOn = await moveTo(Number(state.step) + stride);
    } finally {
      if (mine === timer) (goesOn ? play : pause)();
    }
  };
  showPlaying(true);
  timer = setTimeout(() => attempt(tick), (1000 * stride) / perSecond);
}

/** @param {number} to */
function jump(to) {
  pause();
  return moveTo(to);
}

/** @param {Record<string, string>} direction */
async function seek(direction) {
  pause();
  const move = moves;
  const { step } = /** @type {{step: number}} */ (
    await ask("seek", { strategy: state.strategy, step: state.step, ...direction })
  );
  if (move === moves) await moveTo(step);
}

onClick("run", () => (timer ? pause() : play()));
onClick("restart", () => jump(0));
onClick("back", () => jump(Number(state.step) - 1));
onClick("forward", () => jump(Number(state.step) + 1));
onClick("next", () => seek({}));
onClick("previous", () => seek({ back: "" }));
onClick("drop-givens", () => go({ given: "", place: "", block: "", step: "0" }));
byId("strategy").addEventListener("change", () =>
  go({ strategy: byId("strategy").value, step: "0" }),
);
byId("speed").addEventListener("input", () => remember({ speed: byId("speed").value }));

const KEYS = new Map(
  Object.entries({
    " ": "run",
    ArrowLeft: "back",
    ArrowRight: "forward",
    Home: "restart",
    n: "next",
    p: "previous",
  }),
);

addEventListener("keydown", (event) => {
  const button = KEYS.get(event.key);
  const isTaken = document.activeElement?.matches(
    event.key === " " ? "button, input, select" : "input, select",
  );
  if (
    !button ||
    isTaken ||
    state.view !== "watch" ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey
  )
    return;
  event.preventDefault();
  byId(button).click();
});
