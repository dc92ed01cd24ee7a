// `npm run bench`: the site's count of n = 16 in Chromium, beside the command's on one thread.

import { chromium } from "playwright-core";
import { queens, startSite } from "./hosts.js";

const ROUNDS = 9;

function timeCommand(n) {
  const start = performance.now();
  queens("count", n, "--threads", "1");
  return performance.now() - start;
}

/** Runs in the page. Returns the count's time, and the longest wait between two frames. */
async function timeSite() {
  const { send } = await import("./transport.js");
  let longestWait = 0;
  let lastFrame = performance.now();
  const watchFrames = () => {
    longestWait = Math.max(longestWait, performance.now() - lastFrame);
    lastFrame = performance.now();
    requestAnimationFrame(watchFrames);
  };
  watchFrames();
  const start = performance.now();
  await send({ route: "count", values: { n: "16" } }, new AbortController().signal);
  return [performance.now() - start, longestWait];
}

const site = await startSite();
const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
const times = { command: [], "first count": [], "third count": [], "between frames": [] };
for (let round = 0; round < ROUNDS; round++) {
  // A new browser has compiled nothing yet.
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(site.address);
  await page.waitForSelector("#watch-board svg");
  await page.waitForTimeout(1000);
  times.command.push(timeCommand("16") - timeCommand("1"));
  const [first, longestWait] = await page.evaluate(timeSite);
  await page.evaluate(timeSite);
  const [third] = await page.evaluate(timeSite);
  times["first count"].push(first);
  times["third count"].push(third);
  times["between frames"].push(longestWait);
  await browser.close();
}
site.stop();

const median = (list) => list.toSorted((a, b) => a - b)[Math.floor(list.length / 2)];
for (const [name, list] of Object.entries(times)) {
  const ratio = name.includes("count")
    ? `, ${(median(list) / median(times.command)).toFixed(2)}×`
    : "";
  console.log(`${name}: ${median(list).toFixed(0)} ms${ratio}`);
}
