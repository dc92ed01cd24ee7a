// The Check view: takes pasted boards or a pasted program, and shows the engine's verdict.
//
// Pasted text never goes into the address, and nothing but the button runs it.

import { byId, write } from "./dom.js";
import { chosenKind, restoreDraft, saveDraft } from "./draft.js";
import { Refusal, ask } from "./engine.js";
import { onClick } from "./input.js";
import { runProgram } from "./judging.js";
import { drawRefusal, drawReport } from "./report.js";
import { changeIn, cancelSlowActions } from "./store.js";
import { PYTHON_FILES } from "./transport.js";

/** @import { Report } from "engine/Report" */
/** @import { Scene, View } from "./store.js" */

/**
 * @typedef {object} Paste All that the engine needs for a verdict. Showing it again runs nothing.
 * @property {string} kind `boards`, `javascript` or `python`.
 * @property {Record<string, string>} values
 * @property {string} printed
 */
/** @typedef {{report: Report} | {refusal: string} | null} Verdict */

/** Past every limit of the engine's, so it can still name the one that was passed. */
const MOST_CHARACTERS_SENT = 1_000_001;

/** @type {Verdict} */
let drawn = null;
let runs = 0;

/** @type {View} */
export const check = { load, draw };

/** @type {View["load"]} */
async function load(state, signal) {
  if (!state.paste) return [state, null];
  const { kind, values } = state.paste;
  try {
    const route = kind === "boards" ? "check" : "test";
    return [state, { report: await ask(route, { ...values, names: state.names }, signal) }];
  } catch (error) {
    // What is wrong with a paste belongs beside it, and may take several lines.
    if (error instanceof Refusal) return [state, { refusal: error.message }];
    throw error;
  }
}

/** @param {Scene<Verdict>} scene */
function draw({ state: { paste, names }, answer: verdict }) {
  if (verdict === drawn) return;
  const isNews = drawn === null;
  drawn = verdict;
  if (!verdict || !paste) return byId("report").replaceChildren();

  if ("report" in verdict) {
    const asWholeList = () => submit({ all: "" });
    byId("report").replaceChildren(...drawReport(verdict.report, paste, names, asWholeList));
  } else {
    byId("report").replaceChildren(drawRefusal(verdict.refusal, paste));
    // The cure may be one of these settings.
    if (paste.kind === "boards") byId("reading").toggleAttribute("open", true);
  }
  if (isNews) {
    byId("report").focus({ preventScroll: true });
    byId("report").firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

function readingOptions() {
  const byColumn = byId("by-column").checked ? { byColumn: "" } : null;
  const size = byId("paste-size").value;
  return { size, base: byId("base").value, form: byId("form").value, ...byColumn };
}

/** @param {Record<string, string>} [more] */
async function submit(more) {
  const kind = chosenKind();
  const text = byId("text").value.slice(0, MOST_CHARACTERS_SENT);
  const options = { text, ...readingOptions(), ...more };
  cancelSlowActions();
  showRunning(+1);
  // The old verdict goes first, because it is about another text.
  await changeIn("check", () => ({ paste: null }));
  await new Promise(requestAnimationFrame);
  byId("report").classList.remove("stale");
  const hasFinished = await changeIn(
    "check",
    async (_state, _answer, signal) => {
      if (kind === "boards") return { paste: { kind, values: options, printed: "" } };
      return { paste: { kind, ...(await runProgram(text, kind, showProgress, signal)) } };
    },
    { mayBeSlow: true },
  );
  showRunning(-1);
  if (runs === 0) showProgress(hasFinished ? "" : "It was stopped, with no verdict.");
}

/** @param {string} text */
function showProgress(text) {
  write("progress", text);
}

function noteEdit() {
  saveDraft();
  if (!drawn) return;
  byId("report").classList.add("stale");
  showProgress("Changed since the verdict.");
}

/** @param {number} change */
function showRunning(change) {
  runs += change;
  byId("stop").hidden = runs === 0;
}

function showKind() {
  const kind = chosenKind();
  const choice = document.querySelector("[name=kind]:checked");
  byId("text").placeholder = choice?.getAttribute("data-example")?.replaceAll("|", "\n") ?? "";
  write("submit", kind === "boards" ? "Check" : "Run and check");
  byId("reading").hidden = kind !== "boards";
  byId("about-code").hidden = kind === "boards";
}

onClick("submit", submit);
onClick("stop", () => {
  cancelSlowActions();
  byId("submit").focus();
});
byId("kinds").addEventListener("change", showKind);
byId("check").addEventListener("input", noteEdit);
byId("kind-python").disabled = PYTHON_FILES.length === 0;
byId("no-python").hidden = PYTHON_FILES.length > 0;
restoreDraft();
showKind();
