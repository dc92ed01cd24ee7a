// Runs a pasted program for as long as the engine wants more of its answers.

import { Refusal, ask } from "./engine.js";
import { Run } from "./sandbox.js";

/**
 * @param {string} source
 * @param {string} language
 * @param {(text: string) => void} showProgress
 * @param {AbortSignal} signal
 * @returns {Promise<{values: Record<string, string>, printed: string}>} What the engine needs for
 *   its verdict, and the start of what the program printed.
 */
export async function runProgram(source, language, showProgress, signal) {
  /** @type {Record<string, string>} The source, and each function's transcript by its name. */
  const values = { source };
  /** @type {Run | null} */
  let run = null;
  let printed = "";
  try {
    for (let job = await nextJob(values, signal); job; job = await nextJob(values, signal)) {
      if (!run || !(job.entry in values)) {
        run?.stop();
        printed ||= run?.printed ?? "";
        values[job.entry] = "";
        run = new Run(job);
        showProgress(language === "python" ? "Starting Python (13 MB the first time)…" : "");
        await run.start(language, signal);
      }
      if (run.size !== null) showProgress(`Running n = ${run.size}…`);
      const line = await run.nextLine();
      signal.throwIfAborted();
      values[job.entry] += `${line ?? "died It stopped without an answer."}\n`;
    }
  } finally {
    run?.stop();
  }
  return { values, printed: printed || (run?.printed ?? "") };
}

/**
 * Null once there is a verdict, which may be that the program cannot be judged.
 * @param {Record<string, string>} values
 * @param {AbortSignal} signal
 * @returns {Promise<import("./sandbox.js").Job | null>}
 */
async function nextJob(values, signal) {
  try {
    return (await ask("test", values, signal)).run ?? null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
