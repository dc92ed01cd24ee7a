// Drives the page in headless Chromium. QUEENS and CHROMIUM name the programs; SCREENSHOTS, a folder for pictures.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let server, browser, address;

before(async () => {
  server = spawn(process.env.QUEENS ?? "target/release/queens", [
    "serve",
    "--port",
    "0",
    "--no-open",
  ]);
  address = String(await once(server.stdout, "data")).trim();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});

after(async () => {
  server.kill();
  await browser?.close();
});

async function visit(hash, steps, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 820 }, ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) => /Content Security/i.test(message.text()) && problems.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().startsWith(address) || problems.push(request.url()),
  );
  const shows = (selector, text) =>
    page.locator(selector).filter({ hasText: text }).waitFor({ timeout: 15000 });
  await page.goto(`${address}#${hash}`);
  await steps(page, shows);
  assert.deepEqual(problems, []);
  await page.close();
}

test("Watch steps both ways, names the attacker and jumps between solutions", () =>
  visit("", async (page, shows) => {
    await shows("#step", /^0$/);
    for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
    await shows("#sentence", "Reject a7: the queen on a8 attacks it along a column");
    assert.equal(await page.locator("#watch-board .ray").count(), 1);
    await shows("#template [aria-current]", "not allowed");
    await page.click("#back");
    await shows("#sentence", "Try a7");
    await page.click("#next");
    await shows("#solutions", /^1$/);
    assert.deepEqual(
      [await page.textContent("#placed"), await page.textContent("#tested")],
      ["113", "876"],
    );
    assert.equal(await page.locator("#tree .node").count(), 114);
    await page.click("#next");
    await shows("#solutions", /^2$/);
    await page.click("#previous");
    await shows("#solutions", /^1$/);
    await page.waitForURL(/step=1858/);
    await page.reload();
    await shows("#sentence", "Solution 1: a8 e7 h6 f5 c4 g3 b2 d1");
  }));

test("Watch plays to the end with every strategy, and pauses", () =>
  visit("n=4&speed=10", async (page, shows) => {
    for (const strategy of [
      "brute",
      "rows",
      "scan",
      "sets",
      "arrays",
      "attacks",
      "bitmask",
      "mirror",
    ]) {
      await page.selectOption("#strategy", strategy);
      await shows("#step", /^0$/);
      await page.click("#run");
      await page.locator("#sentence", { hasText: "ends the search" }).waitFor({ timeout: 60000 });
      assert.equal(await page.textContent("#solutions"), "2");
      assert.ok((await page.locator("#memory > div").count()) > 0);
    }
    await page.goto(`${address}#n=12&speed=8`);
    await page.click("#run");
    await shows("#step", /\d{3}/);
    await page.click("#run");
    const paused = await page.textContent("#step");
    await page.waitForTimeout(300);
    assert.equal(await page.textContent("#step"), paused);
  }));

test("Play counts completions, explains attacks, and works by keyboard", () =>
  visit("view=play", async (page, shows) => {
    const square = (name) => page.getByRole("button", { name: new RegExp(`^${name},`) });
    await shows("#completions", /^92$/);
    await square("b4").click();
    await square("d5").click();
    await shows("#completions", /^2$/);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await shows("#verdict", "attack each other");
    await page.click("#hint");
    await shows("#verdict", "Without d4 there is one");
    await square("d4").press("b");
    await page.getByRole("button", { name: "d4, blocked" }).waitFor();
    await shows("#completions", /^2$/);
    await page.goBack();
    await shows("#completions", /^0$/);
  }));

test("hints finish a new puzzle", () =>
  visit("view=play&n=6", async (page, shows) => {
    await page.click("#puzzle");
    await shows("#completions", /^1$/);
    for (let left = 5; left > 0; left--) {
      await shows("#verdict", `${left} queen`);
      await page.click("#hint");
      await shows("#verdict", "leads to a solution");
      const name = (await page.textContent("#verdict")).match(/on (\w+)/)[1];
      await page.getByRole("button", { name: `${name}, free` }).click();
    }
    await shows("#verdict", "Solved");
  }));

test("Browse groups the solutions by class", () =>
  visit("view=browse", async (page, shows) => {
    await shows("#totals", "92 solutions in 12 classes");
    const sizes = await page
      .locator(".members")
      .evaluateAll((all) => all.map((it) => it.children.length));
    assert.deepEqual(sizes.sort(), [4, ...Array(11).fill(8)]);
    await page.locator(".members button").first().click();
    await shows("#verdict", "Solved");
  }));

test("a bad size or address says why, and the page stays usable", () =>
  visit("view=play&place=<b>x</b>", async (page, shows) => {
    await shows("#problem", "<b>x</b>");
    for (const n of ["0", "-1", "50"]) {
      await page.fill("#n", "6");
      await page.press("#n", "Enter");
      await shows("#completions", /^4$/);
      await page.fill("#n", n);
      await page.press("#n", "Enter");
      await shows("#problem", "size 1 to 24");
    }
    await page.goto(`${address}#view=play&n=24`);
    await page.getByRole("button", { name: "a1, free" }).click();
    await shows("#verdict", "23 queens to go");
    await shows("#completions", "Too many");
  }));

test("every view fits a wide screen and a phone, in light and dark", async () => {
  const views = {
    watch: ["strategy=arrays&step=2610", "#tree svg"],
    attacks: ["strategy=attacks&n=6&step=311", "#tree svg"],
    play: ["view=play&given=4:1&place=3:3,1:5&block=0:0,6:6", "#completions:text('0')"],
    browse: ["view=browse&n=7", "#totals:text('40')"],
  };
  for (const [name, [hash, ready]] of Object.entries(views)) {
    for (const [width, colorScheme] of [
      [1200, "light"],
      [375, "dark"],
    ]) {
      const look = async (page) => {
        await page.waitForSelector(ready);
        await page.waitForLoadState("networkidle");
        assert.ok(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          `${name} ${width}`,
        );
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: `${process.env.SCREENSHOTS}/${name}-${width}.png`,
            fullPage: width < 600,
          });
      };
      await visit(hash, look, { viewport: { width, height: 780 }, colorScheme });
    }
  }
});
