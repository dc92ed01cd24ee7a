// The Watch view: one step of a search that the engine runs, with its state, code and tree.

import { EMPTY_BOARD, isBare } from "./address.js";
import { drawBoard, frameOf } from "./board.js";
import { byId, grouped, sentence, write } from "./dom.js";
import { ask } from "./engine.js";
import { onClick, tie } from "./input.js";
import { drawListing } from "./listing.js";
import { drawMemory } from "./memory.js";
import { actionOf, pause } from "./player.js";
import { stepOf, stretchAt } from "./search.js";
import { changeIn, freshBoard, cancelSlowActions, go, scene } from "./store.js";
import { drawTree, nodesShown } from "./tree.js";

/** @import { Listing } from "engine/Listing" */
/** @import { WatchedStep as Step } from "engine/WatchedStep" */
/** @import { Stretch } from "./search.js" */
/** @import { Scene, State, View } from "./store.js" */
/** @typedef {{stretch: Stretch, listing: Listing}} Watched */

/** @type {Map<string, Listing>} */
const listings = new Map();

/** @type {View} */
export const watch = {
  load,
  draw,
  actionOf,
  focus: () => byId("watch-board").focus({ preventScroll: true }),
};

/** @type {View["load"]} */
async function load(state, signal) {
  if (!/^\d{1,15}$/.test(state.step)) {
    throw new Error("the step in the address must be a whole number, 0 or more");
  }
  const [stretch, step] = await stretchAt(state, Number(state.step), signal);
  const watched = { ...state, step: `${step}`, ...stretch.substitute };
  return [watched, { stretch, listing: await listingOf(watched, signal) }];
}

/** @type {(state: State, signal: AbortSignal) => Promise<Listing>} */
async function listingOf({ strategy, language }, signal) {
  const key = `${strategy} in ${language}`;
  const listing = listings.get(key) ?? (await ask("code", { strategy, language }, signal));
  listings.set(key, listing);
  return listing;
}

/** @param {Scene<Watched>} scene */
function draw({ state, answer: { stretch, listing } }) {
  const at = Number(state.step);
  const step = stepOf(stretch, at);
  const hasEnded = at === stretch.last;
  byId("watch-board").replaceChildren(drawBoard(frameOf(state), pictureOf(step, stretch)));
  const sentences = [at === 0 ? aimOf(state) : "", step.text, hasEnded ? stretch.ending : ""];
  write("sentence", sentences.flatMap((text) => (text ? [sentence(text)] : [])).join(" "));
  drawWarning(state, stretch);

  write("about", listing.summary);
  const memories = step.memory.map((memory) => drawMemory(memory, listing.variables[memory.name]));
  byId("memory").replaceChildren(...memories);
  byId("givens").hidden = isBare(state);
  drawListing(listing, hasEnded ? "end" : step.event);
  write("finding", step.finding ?? "");

  const { tested, placed, solutions, queens } = step;
  const figures = { step: at, tested, placed, solutions };
  for (const [id, figure] of Object.entries(figures)) write(id, grouped(figure));
  const nodes = nodesShown(stretch.nodes, at);
  const now = { step: at, queens, hasSolution: solutions !== "0" };
  byId("tree").replaceChildren(drawTree(nodes, now, Number(state.n)));
  const extent =
    Number(placed) > nodes.length ? "its latest nodes" : "a node for each queen placed";
  write("tree-note", `${extent}; green has led to a solution`);
}

/** @param {State} state */
function aimOf(state) {
  return isBare(state)
    ? "the aim: a queen in each row, and none attacked"
    : "it starts from your board in Play";
}

/** @type {(step: Step, stretch: Stretch) => import("./board.js").Picture} */
function pictureOf({ event, square, objection, queens, memory }, { given, blocked }) {
  const atIssue = event === "solution" ? queens : square ? [square] : [];
  return {
    queens,
    given,
    blocked,
    ghosts: event === "try" || event === "reject" ? atIssue : [],
    lit: atIssue.map((lit) => [lit, objection ? "reject" : event]),
    rays: objection?.queen ? [[objection.queen, objection.square]] : [],
    counts: memory.find(({ grid }) => grid)?.grid,
  };
}

/** @type {(state: State, stretch: Stretch) => void} */
function drawWarning({ notice }, { tooLong }) {
  byId("warning").hidden = !notice && !tooLong;
  write("warning-text", tooLong ? sentence(tooLong.text) : notice);
  byId("shrink").hidden = !tooLong;
  write("shrink", `Watch it at size ${tooLong?.size}`);
}

/** @param {string} strategy */
function choose(strategy) {
  pause();
  cancelSlowActions();
  return changeIn("watch", async (state, _, signal) => {
    const [{ tooLong }] = await stretchAt({ ...state, strategy }, 0, signal);
    // A board of the user's own is not thrown away unasked.
    if (!tooLong || !isBare(state)) return { strategy, step: "0" };
    const notice = `${sentence(tooLong.text)} So here it is at size ${tooLong.size}.`;
    return { strategy, ...freshBoard(tooLong.size), notice };
  });
}

tie("strategy", (state) => state.strategy.toLowerCase(), choose);
tie(
  "language",
  (state) => state.language,
  (language) => changeIn("watch", () => ({ language }), { isSmall: true }),
);
onClick("shrink", () => {
  const tooLong = scene?.answer.stretch?.tooLong;
  if (tooLong) go(freshBoard(tooLong.size));
  watch.focus?.();
});
onClick("drop-givens", () => {
  go({ ...EMPTY_BOARD, past: [], step: "0" });
  watch.focus?.();
});
byId("n").addEventListener("change", pause);
