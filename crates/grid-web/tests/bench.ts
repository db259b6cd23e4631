// Times the page in Chromium. It needs `cargo xtask web` and a release build of the programs.

import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";
import { launchBrowser, PAGE_URL, readText, WORKSPACE, waitUntilIdle } from "./browser.ts";

const REPETITION_COUNT = 5;
const SOLUTION = "xtask/tests/solutions/tiles.js";

/** As in playing, the browser has shown one frame before the next is requested. */
const FRAME_PAUSE_MS = 40;

await using browser = await launchBrowser();

async function openPage(link: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${PAGE_URL}#${link}`);
  await waitUntilIdle(page);
  return page;
}

function printTimes(label: string, times: number[]): void {
  const sorted = times.toSorted((first, second) => first - second);
  const [median, maximum] = [sorted[sorted.length >> 1], sorted.at(-1)].map((it) => it?.toFixed(1));
  console.log(`${label}: median ${median} ms, maximum ${maximum} ms`);
}

function runRelease(puzzle: string, ...parameters: string[]): Buffer {
  const options = { cwd: WORKSPACE, maxBuffer: Infinity };
  return execFileSync(`${WORKSPACE}/target/release/${puzzle}`, parameters, options);
}

/** Returns the time to the finished canvas for each of `count` steps forward or back, or pans. */
function measureFrames(page: Page, action: "next" | "previous" | "pan", count: number) {
  return page.evaluate(
    async ([action, count, pause]) => {
      const getElement = (id: string) => document.getElementById(id) as HTMLElement;
      const times = [];
      for (let index = 0; index < count; index++) {
        await new Promise((resolve) => setTimeout(resolve, pause));
        const { promise: drawn, resolve } = Promise.withResolvers();
        const observer = new MutationObserver(resolve);
        observer.observe(getElement("heading"), { childList: true });
        const startTime = performance.now();
        if (action === "pan") {
          const move = new PointerEvent("pointermove", { clientX: 4 * index, clientY: 0 });
          getElement("canvas").dispatchEvent(move);
        } else {
          getElement(action).click();
        }
        await drawn;
        times.push(performance.now() - startTime);
        observer.disconnect();
      }
      return times;
    },
    [action, count, FRAME_PAUSE_MS] as const,
  );
}

const startTimes = [];
for (let index = 0; index < REPETITION_COUNT; index++) {
  await using page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver(() => performance.mark("usable")).observe(document, {
      subtree: true,
      attributeFilter: ["inert"],
    });
  });
  await page.goto(PAGE_URL);
  await waitUntilIdle(page);
  startTimes.push(
    await page.evaluate<number>('performance.getEntriesByName("usable")[0].startTime'),
  );
}
printTimes("until usable", startTimes);

for (const puzzle of ["seating", "dumbo", "lobby"]) {
  await using page = await openPage(`puzzle=${puzzle}&part=2&seed=11&step=0`);
  const stepCount = Number(await page.getAttribute("#step", "max"));
  printTimes(`${puzzle}, a step forward`, await measureFrames(page, "next", stepCount));
  printTimes(`${puzzle}, a step back`, await measureFrames(page, "previous", stepCount));
}

{
  await using page = await openPage("");
  const buffer = runRelease("seating", "--generate", "--size", "1000x1000", "--seed", "11");
  const startTime = performance.now();
  await page.setInputFiles("#input-file", { name: "large.txt", mimeType: "text/plain", buffer });
  await page.locator("#source", { hasText: "yours" }).waitFor();
  await waitUntilIdle(page);
  printTimes("1000x1000, opened and solved", [performance.now() - startTime]);
  await page.fill("#step", "0");
  printTimes("1000x1000, a step forward", await measureFrames(page, "next", 50));
  await page.click("#zoom-in");
  await page.hover("#canvas");
  await page.mouse.down();
  printTimes("1000x1000, a pan", await measureFrames(page, "pan", 50));
}

const [pageTimes, programTimes] = [[] as number[], [] as number[]];
for (let index = 0; index < REPETITION_COUNT; index++) {
  await using page = await openPage("puzzle=lobby");
  await page.fill("#code", readText(SOLUTION));
  let startTime = performance.now();
  await page.click("#grade");
  await page.waitForFunction(() => document.querySelector("#code-report[data-outcome=match]"));
  pageTimes.push(performance.now() - startTime);
  startTime = performance.now();
  runRelease("lobby", "--grade", SOLUTION);
  programTimes.push(performance.now() - startTime);
}
printTimes("a grade in the page", pageTimes);
printTimes("a grade by --grade", programTimes);
