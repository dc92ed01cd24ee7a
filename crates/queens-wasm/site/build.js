// `npm run site`: builds the page as static files in target/site, with the engine as WebAssembly.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PYODIDE_FILES } from "./python-files.js";

const TARGET = "wasm32-unknown-unknown";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const site = join(root, "target/site");
// A folder of its own, so that another build can go on meanwhile and with another compiler.
const workshop = join(root, "target/site-build");

/**
 * @param {string} command
 * @param {string[]} words
 * @param {Record<string, string>} [settings]
 */
function cargo(command, words, settings) {
  const common = ["--locked", "--package", "queens-wasm", "--target-dir", workshop];
  const env = { ...process.env, ...settings };
  execFileSync("cargo", [command, ...common, ...words], { cwd: root, env, stdio: "inherit" });
}

/**
 * @param {string} half
 * @param {string} features
 */
function buildEngine(half, features) {
  const flags = { CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128" };
  cargo("build", ["--profile", "site", "--target", TARGET, `--features=${features}`], flags);
  const engine = join(workshop, TARGET, "site/queens_wasm.wasm");
  // The tool runs for a second, so it is not worth optimising.
  const quickly = { CARGO_PROFILE_DEV_OPT_LEVEL: "0", CARGO_PROFILE_DEV_DEBUG: "0" };
  cargo("run", ["--example", "bind", "--", engine, join(site, "engine"), half], quickly);
}

/**
 * @param {string} from
 * @param {string[]} names
 * @param {string} to
 */
function copy(from, names, to) {
  mkdirSync(join(site, to), { recursive: true });
  for (const name of names) copyFileSync(join(root, from, name), join(site, to, name));
}

rmSync(site, { recursive: true, force: true });
try {
  buildEngine("pastes", "pastes");
  buildEngine("boards", "");
} catch {
  console.error(`The engine was not built. It needs cargo, and \`rustup target add ${TARGET}\`.`);
  process.exit(1);
}
cpSync(join(root, "crates/queens-cli/page"), site, { recursive: true });
// This transport takes the place of the page's own, which speaks HTTP.
copy("crates/queens-wasm/site", ["transport.js", "engine-worker.js"], ".");
copy("crates/queens-wasm/site", ["python-files.js", "run-python.js"], ".");
copy("crates/queens-cli/harness", ["calling.mjs", "harness.py"], "harness");
copy("node_modules/pyodide", PYODIDE_FILES, "pyodide");
copy("crates/queens-wasm/site", ["NOTICE.txt"], ".");
copy(".", ["LICENSE-APACHE", "LICENSE-MIT"], ".");
console.log(`The site is in ${site}`);
