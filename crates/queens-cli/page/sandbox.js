// Runs pasted code where it can do no harm: in a worker, inside a frame with no origin and no
// network. Taking the frame away stops it.

import { PYTHON_FILES } from "./transport.js";

/**
 * @typedef {object} Job What the engine wants run.
 * @property {string} source
 * @property {string} entry The function to call.
 * @property {number} first The first size.
 * @property {number} last
 * @property {number} seconds For each size.
 * @property {number} mostReturned In characters.
 * @property {number[]} mostPrinted For each size in turn.
 */

/**
 * @typedef {object} Outlet How a runner reaches the page.
 * @property {(line: string) => void} tell A line of the transcript.
 * @property {(text: string) => void} print
 */

/** Each language's runner, and then what that needs. */
const FILES = new Map([
  ["javascript", ["run-javascript.js", "harness/calling.mjs"]],
  ["python", PYTHON_FILES],
]);
/** Python may be slow to start on a phone. */
const SECONDS_TO_START = 60;
/** After one of these, the harness says no more. */
const LAST_LINE = /^(invalid|absent|error|hang|flood|overlong|died)\b/;

/** @type {Map<string, Blob>} */
const downloaded = new Map();

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<[string, Blob]>}
 */
async function download(name, signal) {
  const known = downloaded.get(name);
  if (known) return [name, known];
  const bytes = await fetch(name, { signal })
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  signal.throwIfAborted();
  if (!bytes) throw new Error(`the file ${name} did not load; check the connection, and try again`);
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  const blob = new Blob([bytes], { type });
  downloaded.set(name, blob);
  return [name, blob];
}

/** One run of one function, over all the sizes. */
export class Run {
  /** The start of what it printed. */
  printed = "";
  /** @type {number | null} The size that it is working on, once it has started. */
  size = null;
  /** @type {string[]} Lines that nobody has taken yet. */
  #lines = [];
  /** @type {Set<string>} */
  #noted = new Set();
  #answers = 0;
  #hasStopped = false;
  #wake = () => {};
  #watchdog = 0;
  #frame = document.createElement("iframe");
  #channel = new MessageChannel();
  #job;

  /** @param {Job} job */
  constructor(job) {
    this.#job = job;
  }

  /**
   * @param {string} language
   * @param {AbortSignal} signal
   */
  async start(language, signal) {
    const [runner, ...others] = FILES.get(language) ?? [];
    const names = ["sandbox-worker.js", runner, ...others];
    const files = Object.fromEntries(await Promise.all(names.map((it) => download(it, signal))));
    signal.throwIfAborted();
    signal.addEventListener("abort", () => this.stop());

    const message = { job: this.#job, runner, files };
    this.#channel.port1.onmessage = ({ data }) => this.#hear(data);
    this.#frame.onload = () =>
      this.#frame.contentWindow?.postMessage(message, "*", [this.#channel.port2]);
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.hidden = true;
    this.#frame.src = "sandbox.html";
    document.body.append(this.#frame);
    this.#allow(SECONDS_TO_START, "died the sandbox did not start");
  }

  /** The next line of the transcript, or null if there will be no more. */
  async nextLine() {
    while (this.#lines.length === 0 && !this.#hasStopped) {
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
    return this.#lines.shift() ?? null;
  }

  stop() {
    this.#hasStopped = true;
    clearTimeout(this.#watchdog);
    this.#channel.port1.close();
    this.#frame.remove();
    this.#wake();
  }

  /** @param {{line?: string, printed?: string}} message */
  #hear({ line, printed = "" }) {
    this.printed += printed;
    if (printed.includes("Q")) this.#note("printed-queen");
    if (line === "read-input") this.#note(line);
    else if (line) this.#record(line);
  }

  /** @param {string} fact It answers no call, so it buys no more time. */
  #note(fact) {
    if (!this.#noted.has(fact)) this.#lines.push(fact);
    this.#noted.add(fact);
  }

  /** @param {string} line */
  #record(line) {
    const { first, last, seconds } = this.#job;
    this.#lines.push(line);
    if (line !== "compiled") this.#answers++;
    this.size = Math.min(last, first + this.#answers);
    if (LAST_LINE.test(line) || this.#answers > last - first) this.stop();
    else this.#allow(seconds, "hang");
    this.#wake();
  }

  /**
   * @param {number} seconds
   * @param {string} otherwise The line to record, if no other comes by then.
   */
  #allow(seconds, otherwise) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#record(otherwise), 1000 * seconds);
  }
}
