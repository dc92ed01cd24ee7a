// Runs a pasted program for as long as the judge asks for more of it.

import { Refusal, ask } from "./engine.js";
import { Run } from "./sandbox.js";

/** @import { Outcome } from "engine/Outcome" */
/** @import { Request } from "engine/Request" */

/**
 * @param {string} source
 * @param {string} language
 * @param {(text: string) => void} showProgress
 * @param {AbortSignal} signal
 * @returns {Promise<{values: Record<string, string>, printed: string}>} What the engine needs for
 *   its verdict, and the start of what the program printed.
 */
export async function runProgram(source, language, showProgress, signal) {
  /** @type {Outcome[]} */
  const outcomes = [];
  /** @type {Run | undefined} */
  let run;
  try {
    for (;;) {
      const values = { source, language, outcomes: JSON.stringify(outcomes) };
      const request = await nextRequest(values, signal);
      if (!request) return { values, printed: outcomes.map(({ stdout }) => stdout).join("") };
      if (request.task === "start") {
        run?.stop();
        run = new Run(request);
        showProgress(language === "python" ? "Starting Python (13 MB the first time)…" : "");
        await run.start(language, signal);
      }
      if (request.task === "call") showProgress(`Running n = ${request.n}…`);
      if (run) outcomes.push(await run.nextOutcome());
    }
  } finally {
    run?.stop();
  }
}

/**
 * Null once there is a verdict, which may be that the program cannot be judged.
 * @param {Record<string, string>} values
 * @param {AbortSignal} signal
 * @returns {Promise<Request | null>}
 */
async function nextRequest(values, signal) {
  try {
    return (await ask("test", values, signal)).run ?? null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
