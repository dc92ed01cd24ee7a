// Finds a learner's JavaScript function and calls it, in Node or in the page's sandbox. The
// protocol is in src/protocol.rs.

export const FILE = "solution.js";

/** @typedef {(text: string) => any} Evaluate Evaluates a text where the learner's names are known. */

/** @type {{exports: Record<string, (n: number) => unknown>}} */
const exported = { exports: {} };

/** @param {string} source Which may be written as a module. */
export function asScript(source) {
  return source.replace(/^export (default )?/gm, "").replace(/^#!/, "//");
}

/**
 * The learner's own lines in an error's stack, the innermost first.
 * @param {unknown} error
 */
export function linesOf(error) {
  const stack = error instanceof Error ? String(error.stack) : "";
  const lines = Array.from(stack.matchAll(/solution\.js:(\d+)/g), (match) => match[1]);
  return lines.join(",") || "0";
}

/**
 * JSON has no BigInt, and would write NaN and a Set as if they were nothing.
 * @param {string} _key
 * @param {unknown} value
 */
function faithfully(_key, value) {
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return value instanceof Set ? "a Set" : value;
}

/**
 * @param {string} entry
 * @param {Evaluate} evaluate
 * @returns {((n: number) => unknown) | undefined}
 */
function find(entry, evaluate) {
  // A name made by `let`, `const` or `class` is no property of the global object.
  const named = (/** @type {string} */ name) =>
    evaluate(`typeof ${name} === "function" ? ${name} : undefined`);
  const Solution = named("Solution");
  if (Solution?.prototype?.[entry]) return (n) => new Solution()[entry](n);
  if (Solution?.[entry]) return (n) => Solution[entry](n);
  return named(entry) ?? exported.exports[entry];
}

/**
 * @param {() => Evaluate} runSource
 * @param {{entry: string, first: number, last: number}} terms
 * @param {(line: string) => void} tell
 */
export function callEachSize(runSource, { entry, first, last }, tell) {
  Object.assign(globalThis, { module: exported, exports: exported.exports });
  try {
    const solve = find(entry, runSource());
    if (!solve) return tell("absent");
    for (let n = first; n <= last; n++) {
      tell(`answer ${JSON.stringify(solve(n), faithfully) ?? null}`);
    }
  } catch (error) {
    tell(`error ${linesOf(error)} ${error}`);
  }
}
