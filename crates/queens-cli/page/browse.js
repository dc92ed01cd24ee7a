// The Browse view: the solutions of the empty board, a symmetry class to a row.

import { drawBoard } from "./board.js";
import { ask, byId, count, go, grouped, html, onClick, state, typed } from "./page.js";

/** @import { Square } from "./page.js" */
/** @typedef {{number: number, members: Square[][]}} Class */

const EMPTY = { place: "", block: "" };
const SYMMETRIES = new Map([
  [4, ", as a half turn leaves each unchanged"],
  [2, ", as a quarter turn leaves each unchanged"],
]);

export async function show() {
  const { classes, more } = /** @type {{classes: Class[], more: boolean}} */ (
    await ask("classes", { ...EMPTY, page: state.page })
  );
  byId("classes").replaceChildren(...classes.map(drawClass));
  byId("earlier").disabled = Number(state.page) === 0;
  byId("later").disabled = !more;
  byId("totals").textContent = "Counting…";
  const [solutions, distinct] = await Promise.all([count(EMPTY), count({ ...EMPTY, classes: "" })]);
  byId("totals").textContent =
    solutions && distinct
      ? `${solutions} ${solutions === "1" ? "solution" : "solutions"} in ${distinct} ${distinct === "1" ? "class" : "classes"}`
      : `Too many to count here. The command is: queens count ${state.n}`;
}

/** @param {Class} group */
function drawClass({ number, members }) {
  const boards = members.map((queens) => {
    const button = html("button", "", drawBoard(Number(state.n), { queens }));
    button.addEventListener("click", () =>
      go({ view: "play", given: "", block: "", place: typed(queens), step: "0" }),
    );
    return button;
  });
  const size =
    members.length === 1
      ? "1 board"
      : `${members.length} boards${SYMMETRIES.get(members.length) ?? ""}`;
  return html(
    "div",
    "card",
    html("h2", "", `Class ${grouped(number)} `, html("span", "quiet", size)),
    html("div", "members", ...boards),
  );
}

onClick("earlier", () => go({ page: `${Number(state.page) - 1}` }));
onClick("later", () => go({ page: `${Number(state.page) + 1}` }));
