// Runs a learner's JavaScript in Node, for `queens test`. The protocol is in src/protocol.rs.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const vm = require("node:vm");

const [entry, first, last] = process.argv.splice(2);
const replies = fs.openSync("replies", "a");

/** @param {string} text */
function tell(text) {
  fs.writeFileSync(replies, text.replaceAll("\n", " ") + "\n");
}

/** LeetCode gives every program lodash, as `_`. Here it is the learner's own copy, if any. */
function offerLodash() {
  const set = (/** @type {unknown} */ value) => {
    Object.defineProperty(globalThis, "_", { value, writable: true });
  };
  const get = () => {
    try {
      return createRequire(`${process.env.QUEENS_FOLDER}/`)("lodash");
    } catch {
      throw new Error("`_` is lodash, which LeetCode has; run `npm install lodash` in this folder");
    }
  };
  Object.defineProperty(globalThis, "_", { get, set, configurable: true });
}

/** @param {typeof import("./calling.mjs")} calling */
function run({ FILE, asScript, callEachSize, linesOf }) {
  let script;
  try {
    script = new vm.Script(asScript(fs.readFileSync(FILE, "utf8")), { filename: FILE });
  } catch (error) {
    return tell(`invalid ${linesOf(error)} ${error}`);
  }
  tell("compiled");
  Object.assign(globalThis, { require });
  offerLodash();
  const runSource = () => {
    script.runInThisContext();
    return vm.runInThisContext;
  };
  callEachSize(runSource, { entry, first: Number(first), last: Number(last) }, tell);
}

import("./calling.mjs").then((calling) => {
  run(calling);
  process.exit();
});
