// What the views share: the state in the address, requests to the engine, and a few ways to make elements.

/** @typedef {[number, number]} Square A row and a column, from 0. */

const DEFAULTS = {
  view: "watch",
  n: "8",
  strategy: "scan",
  step: "0",
  speed: "2",
  given: "",
  place: "",
  block: "",
  page: "0",
};
/** @typedef {typeof DEFAULTS} State */

/** @returns {State} */
function fromAddress() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

export const state = fromAddress();
let addressTimer = 0;

/** @param {boolean} isNewEntry */
function toAddress(isNewEntry) {
  const keys = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));
  const changed = keys
    .filter((key) => state[key] !== DEFAULTS[key])
    .map((key) => [key, state[key]]);
  const address = `#${new URLSearchParams(changed)}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
  history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  addressTimer = 0;
}

/**
 * Changes the state, as a step that the browser's Back button undoes, and redraws.
 * @param {Partial<State>} changes
 */
export function go(changes) {
  clearTimeout(addressTimer);
  toAddress(false);
  Object.assign(state, changes);
  toAddress(true);
  dispatchEvent(new Event("statechange"));
}

/**
 * Records a change that a view has already drawn. Browsers limit how often an address may change.
 * @param {Partial<State>} changes
 */
export function remember(changes) {
  Object.assign(state, changes);
  addressTimer ||= setTimeout(() => toAddress(false), 350);
}

export function reset() {
  go({ ...DEFAULTS });
}

addEventListener("popstate", () => {
  Object.assign(state, fromAddress());
  dispatchEvent(new Event("statechange"));
});

export class TimedOut extends Error {}
let requests = new AbortController();

/** Drops every request under way, which also stops the server's work on them. */
export function abandonRequests() {
  requests.abort();
  requests = new AbortController();
}

/**
 * Asks the engine about the current board.
 * @template T
 * @param {string} route
 * @param {Record<string, string>} [extra]
 * @returns {Promise<T>}
 */
export async function ask(route, extra = {}) {
  const { signal } = requests;
  const query = new URLSearchParams({
    n: state.n,
    place: `${state.given},${state.place}`,
    block: state.block,
    ...extra,
  });
  const response = await fetch(`api/${route}?${query}`, { signal }).catch((error) => {
    throw signal.aborted
      ? error
      : new Error("the engine does not answer; is `queens serve` still running?");
  });
  const answer = await response.json();
  signal.throwIfAborted();
  if (!response.ok) throw answer.timedOut ? new TimedOut(answer.error) : new Error(answer.error);
  return answer;
}

/**
 * The number of solutions, for people to read, or null if it takes too long.
 * @param {Record<string, string>} [extra]
 * @returns {Promise<string | null>}
 */
export async function count(extra) {
  try {
    return grouped(/** @type {{count: string}} */ (await ask("count", extra)).count);
  } catch (error) {
    if (error instanceof TimedOut) return null;
    throw error;
  }
}

/**
 * Runs an action, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    byId("problem").hidden = true;
    await action();
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") return;
    byId("problem-text").textContent = sentence(error.message);
    byId("problem").hidden = false;
  }
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => attempt(action));
}

/** @param {string} id Of an element of index.html. Only a field's `value`, `checked` and `disabled` mean anything. */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children Strings stay text.
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string | number} whole */
export function grouped(whole) {
  return BigInt(whole).toLocaleString("en");
}

/** @param {string} text */
export function sentence(text) {
  return `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}

/** @param {Square[]} squares */
export function typed(squares) {
  return squares.map((square) => square.join(":")).join(",");
}
