// The player: steps, the camera, explanations, downloads, and the layout.

import assert from "node:assert/strict";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchBrowser, runProgram, waitForText, withPage } from "./browser.ts";

const browser = await launchBrowser();
after(() => browser.close());

const readCanvas = () => document.querySelector<HTMLCanvasElement>("#canvas")?.toDataURL();

/** Waits until `action` has changed the picture. */
async function expectRedraw(page: Page, action: () => Promise<void>) {
  const before = await page.evaluate(readCanvas);
  await action();
  await page.waitForFunction(`(${readCanvas})() !== ${JSON.stringify(before)}`);
}

test("the buttons and the slider reach each round of the exercise", () =>
  withPage(browser, "step=0", async (page) => {
    for (const [index, count] of [71, 20, 51, 30, 37].entries()) {
      await expectRedraw(page, () => page.click("#next"));
      assert.equal(await page.innerText("#heading"), `Round ${index + 1} (${count} occupied)`);
    }
    await page.fill("#step", "2");
    await waitForText(page, "heading", /Round 2 \(20 /);
    assert.match(page.url(), /step=2$/);
  }));

test("seating plays every second round, so that it does not strobe", () =>
  withPage(browser, "", async (page) => {
    const headings = await page.evaluateHandle(() => {
      const [seen, heading] = [new Set(), document.querySelector("#heading") as Element];
      new MutationObserver(() => seen.add(heading.textContent)).observe(heading, {
        childList: true,
      });
      return seen;
    });
    await page.click("#play");
    await waitForText(page, "play", /Pause/);
    await waitForText(page, "play", /Play/);
    await waitForText(page, "heading", /Round 5/);
    const rounds = await headings.evaluate((seen) =>
      [...seen].map((it) => String(it).split(" ")[1]),
    );
    assert.deepEqual(rounds, ["0", "2", "4", "5"]);
  }));

test("the picture zooms, pans, and fits again", () =>
  withPage(browser, "puzzle=lobby", async (page) => {
    const fitted = await page.evaluate(readCanvas);
    await expectRedraw(page, () => page.click("#zoom-in"));
    await page.hover("#canvas");
    await page.mouse.down();
    await expectRedraw(page, () => page.hover("#canvas", { position: { x: 50, y: 50 } }));
    await page.mouse.up();
    assert.equal(await page.innerText("#explanation"), "");
    await page.click("#zoom-fit");
    await page.waitForFunction(`(${readCanvas})() === ${JSON.stringify(fitted)}`);
  }));

const EXPLANATIONS = [
  ["seating", "LLL\nLLL\nLLL", 1, /Row 2, column 2: occupied now, and empty after round 2/],
  ["dumbo", "111\n191\n111", 0, /Row 2, column 2: level 9 now, and flashing after step 1/],
  ["lobby", "e\nw", 0, /white now, and black after day 1.*next to it: 2/s],
] as const;

for (const [puzzle, text, step, expected] of EXPLANATIONS) {
  test(`${puzzle} explains a cell that is selected by pointer or by keyboard`, () =>
    withPage(browser, `puzzle=${puzzle}`, async (page) => {
      await page.fill("#input", text);
      await waitForText(page, "source", /yours/);
      await page.fill("#step", String(step));
      await page.click("#canvas");
      await waitForText(page, "explanation", expected);
      await page.keyboard.press("Escape");
      await waitForText(page, "explanation", /^$/);
      await page.keyboard.press("ArrowDown");
      await waitForText(page, "explanation", expected);
    }));
}

for (const format of ["png", "gif"]) {
  test(`the ${format} is the one that the program saves`, () =>
    withPage(browser, "", async (page) => {
      using directory = mkdtempDisposableSync(`${tmpdir()}/grid-web-`);
      const path = `${directory.path}/run.${format}`;
      runProgram("seating", ["layout.txt", "--save", path]);
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click(`#${format}`),
      ]);
      assert.equal(download.suggestedFilename(), `seating.${format}`);
      assert.ok(readFileSync(await download.path()).equals(readFileSync(path)));
    }));
}

for (const width of [360, 768, 1440]) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`the page with a report fits ${width} px in ${colorScheme} mode`, () =>
      withPage(
        browser,
        "puzzle=dumbo",
        async (page) => {
          await page.fill("#code", "function flashes(path) { return 1656; }");
          await page.click("#grade");
          await waitForText(page, "source", /fails/);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        },
        { viewport: { width, height: 800 }, colorScheme, reducedMotion: "reduce" },
      ));
  }
}
