// The worker in which pasted code runs. It hands the code to its language's runner, and keeps the
// only way back to the page to itself.

addEventListener("message", async (event) => {
  const MOST_PRINTED_KEPT = 5000;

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
   * @param {string} line
   */
  const halt = (line) => {
    port.postMessage({ line });
    for (;;);
  };

  /** @param {string} line */
  const tell = (line) => {
    if (line.length > job.mostReturned) halt("overlong");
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
    if (printedAtThisSize > job.mostPrinted[answers]) halt("flood");
  };

  try {
    const { run } = await import(URL.createObjectURL(files[runner]));
    await run(job, files, { tell, print });
  } catch (error) {
    tell(`died ${error}`);
  }
});
