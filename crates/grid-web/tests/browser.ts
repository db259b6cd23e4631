// Opens the built page from `file://` in the system's Chromium, and runs the programs beside it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const WORKSPACE = resolve(import.meta.dirname, "../../..");
export const PAGE_URL = pathToFileURL(`${WORKSPACE}/target/web/index.html`).href;

export function launchBrowser(): Promise<Browser> {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Runs `scenario` on the page at `link`. Fails on a request, a console error or an axe violation. */
export async function withPage(
  browser: Browser,
  link: string,
  scenario: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): Promise<void> {
  await using context = await browser.newContext(options);
  const faults: string[] = [];
  context.on("request", (request) => {
    if (!request.url().startsWith(PAGE_URL) && !request.url().startsWith("blob:")) {
      faults.push(`request: ${request.url()}`);
    }
  });
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  const page = await context.newPage();
  await page.goto(`${PAGE_URL}#${link}`);
  await waitUntilIdle(page);
  await scenario(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  faults.push(...violations.map(({ id, nodes }) => `axe: ${id}: ${nodes[0]?.html}`));
  assert.deepEqual(faults, []);
}

export async function waitUntilIdle(page: Page): Promise<void> {
  await page.waitForSelector("body:not([inert], :has(.task))");
}

/** Returns the text of the element `id` when it matches `pattern`. */
export async function waitForText(page: Page, id: string, pattern: RegExp): Promise<string> {
  await page.locator(`#${id}`, { hasText: pattern }).waitFor({ state: "attached" });
  await waitUntilIdle(page);
  return page.innerText(`#${id}`);
}

export async function getAnswers(page: Page): Promise<string[]> {
  await waitUntilIdle(page);
  return page.locator(".answers b").allInnerTexts();
}

/** Submits `text` with the button `action`, and returns the report's outcome and text. */
export async function submitText(
  page: Page,
  action: "check" | "grade",
  text: string,
): Promise<{ outcome: string | null; report: string }> {
  const field = action === "check" ? "output" : "code";
  await page.check(`#method-${action}`);
  await page.fill(`#${field}`, text);
  await page.click(`#${action}`);
  const report = await waitForText(page, `${field}-report`, /\S/);
  assert.doesNotMatch(report, /(^|\s)--[a-z]/, "a report names an option of the programs");
  return { outcome: await page.getAttribute(`#${field}-report`, "data-outcome"), report };
}

/** Returns the standard output of the debug build of `puzzle`. */
export function runProgram(puzzle: string, parameters: string[], input = ""): Buffer {
  const options = { cwd: WORKSPACE, input, maxBuffer: Infinity };
  const { stdout, error } = spawnSync(`${WORKSPACE}/target/debug/${puzzle}`, parameters, options);
  assert.ifError(error);
  return stdout;
}

/** Returns the text of the file at `path` in the workspace. */
export function readText(path: string): string {
  return readFileSync(`${WORKSPACE}/${path}`, "utf8");
}
