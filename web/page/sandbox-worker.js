// The worker in which pasted code runs. It hands the code to its language's runner, and keeps the
// only way back to the page to itself.

addEventListener("message", async (event) => {
  const MOST_PRINTED_KEPT = 5000;
  // All 40,320 orders of eight columns fit in an answer of this length.
  const MOST_RETURNED = 4e6;

  /** @type {{job: import("./sandbox.js").Job, runner: string, files: Record<string, Blob>}} */
  const { job, runner, files } = event.data;
  const [port] = event.ports;
  // With these, the code could swamp the page with messages or threads.
  Object.assign(globalThis, { postMessage: undefined, Worker: undefined });

  let answers = 0;
  let printedInAll = 0;
  let printedAtThisSize = 0;

  /**
   * The code could catch anything that was thrown, so wait here for the page to end the worker.
   * @param {number} limit
   */
  const haltPast = (limit) => {
    port.postMessage({ ending: { flooded: `${limit / 1e6} MB` } });
    for (;;);
  };

  /** @param {string} line */
  const tell = (line) => {
    if (line.length > MOST_RETURNED) haltPast(MOST_RETURNED);
    if (line.startsWith("answer")) {
      answers++;
      printedAtThisSize = 0;
    }
    port.postMessage({ line: line.replace(/[\r\n]/g, " ") });
  };

  /** @param {string} text */
  const print = (text) => {
    const room = MOST_PRINTED_KEPT - printedInAll;
    if (room > 0 && text) port.postMessage({ printed: text.slice(0, room) });
    printedInAll += text.length;
    printedAtThisSize += text.length;
    const limit = job.limits[answers]?.bytes;
    if (printedAtThisSize > limit) haltPast(limit);
  };

  try {
    const { run } = await import(URL.createObjectURL(files[runner]));
    const noteInput = () => port.postMessage({ hasReadInput: true });
    await run(job, files, { tell, print, noteInput });
  } catch (error) {
    port.postMessage({ ending: { died: `${error}` } });
  }
});
