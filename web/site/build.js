// `npm run site`: builds the page as static files in target/site, with the engine as WebAssembly.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PYODIDE_FILES } from "./python-files.js";

const TARGET = "wasm32-unknown-unknown";

const root = fileURLToPath(new URL("../..", import.meta.url));
const site = join(root, "target/site");
// A folder of its own, so that another build can go on meanwhile and with another compiler.
const builds = join(root, "target/site-build");

/**
 * @param {string} command
 * @param {string[]} words
 * @param {Record<string, string>} [settings]
 */
function cargo(command, words, settings) {
  const common = ["--locked", "--target-dir", builds];
  const env = { ...process.env, ...settings };
  execFileSync("cargo", [command, ...common, ...words], { cwd: root, env, stdio: "inherit" });
}

/**
 * @param {string} half
 * @param {string} features
 */
function buildEngine(half, features) {
  const flags = { CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128" };
  const library = ["--package=queens-web", "--crate-type=cdylib", `--features=${features}`];
  cargo("rustc", [...library, "--profile", "site", "--target", TARGET], flags);
  const engine = join(builds, TARGET, "site/queens_web.wasm");
  // The tool runs for a second, so it is not worth optimising.
  const quickly = { CARGO_PROFILE_DEV_OPT_LEVEL: "0", CARGO_PROFILE_DEV_DEBUG: "0" };
  const tool = ["--package=queens-page", "--example=bind"];
  cargo("run", [...tool, "--", engine, join(site, "engine"), half], quickly);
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
cpSync(join(root, "web/page"), site, { recursive: true });
// This transport takes the place of the page's own, which speaks HTTP.
copy("web/site", ["transport.js", "engine-worker.js"], ".");
copy("web/site", ["python-files.js", "run-python.js"], ".");
copy("crates/queens-judge/harness", ["calling.mjs", "harness.py"], "harness");
copy("node_modules/pyodide", PYODIDE_FILES, "pyodide");
copy("web/site", ["NOTICE.txt"], ".");
copy(".", ["LICENSE-APACHE", "LICENSE-MIT"], ".");
console.log(`The site is in ${site}`);
