// Reaches the engine by HTTP, in `queens serve`. The built site has another file of this name.

/**
 * @callback Send
 * @param {string} route
 * @param {Record<string, string>} values
 * @param {AbortSignal} signal Also stops the engine's work.
 * @returns {Promise<any>} The engine's answer, which may be a refusal.
 */

/** Python would add 13 MB to the command. */
export const HAS_PYTHON = false;

/** These take pasted text, which is too long for an address. */
const POSTED = ["check", "test"];

/** @type {Send} */
export async function send(route, values, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = POSTED.includes(route)
    ? fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(values), signal })
    : fetch(`api/${route}?${new URLSearchParams(values)}`, { signal });
  try {
    return await (await request).json();
  } catch {
    signal.throwIfAborted();
    throw new Error("the engine does not answer; is `queens serve` still running?");
  }
}
