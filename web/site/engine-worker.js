// Runs a half of the engine away from the page's thread. The first message brings it, and the rest
// are requests.

/** @typedef {(route: string, json: string) => string} Answerer See `queens-web`. */

/** @type {Promise<Answerer>} */
let engine;

/**
 * @param {string} half
 * @param {WebAssembly.Module} module
 */
async function start(half, module) {
  const { answer, initSync } = await import(`./engine/${half}.js`);
  initSync({ module });
  return answer;
}

addEventListener("message", ({ data: { half, module, route, json } }) => {
  if (module) engine = start(half, module);
  else engine.then((answer) => postMessage(answer(route, json))).catch(reportError);
});
