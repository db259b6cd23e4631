// The input area: answers, files, errors, limits, and what outlasts a reload.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import {
  getAnswers,
  launchBrowser,
  PAGE_URL,
  readText,
  runProgram,
  WORKSPACE,
  waitForText,
  waitUntilIdle,
  withPage,
} from "./browser.ts";

const browser = await launchBrowser();
after(() => browser.close());

const solveBoth = (puzzle: string, text: string) =>
  String(runProgram(puzzle, ["--part", "both"], text))
    .trim()
    .split("\n");

const EXAMPLE_ANSWERS = { seating: ["37", "26"], dumbo: ["1656", "195"], lobby: ["10", "2208"] };

for (const [puzzle, expected] of Object.entries(EXAMPLE_ANSWERS)) {
  test(`${puzzle} opens on its example, and generates and solves as the program does`, () =>
    withPage(browser, "", async (page) => {
      await page.check(`#puzzle-${puzzle}`);
      await waitForText(page, "answer-0", new RegExp(`^${expected[0]}$`));
      assert.deepEqual(await getAnswers(page), expected);

      await page.click("#generate");
      const seed = (await waitForText(page, "source", /seed/)).replace("seed ", "");
      const text = String(runProgram(puzzle, ["--generate", "--seed", seed]));
      assert.equal(await page.inputValue("#input"), text);
      assert.deepEqual(await getAnswers(page), solveBoth(puzzle, text));
    }));

  test(`${puzzle} opens files as people save them`, () =>
    withPage(browser, `puzzle=${puzzle}`, async (page) => {
      const directory = `${WORKSPACE}/fixtures/${puzzle}/as-saved`;
      for (const name of readdirSync(directory)) {
        await page.click("#example");
        await page.setInputFiles("#input-file", `${directory}/${name}`);
        await waitForText(page, "source", /yours/);
        const output = runProgram(puzzle, [`${directory}/${name}`, "--part", "both"]);
        assert.deepEqual(await getAnswers(page), String(output).trim().split("\n"), name);
      }
    }));
}

test("an error has its line and column, and markup stays text", () =>
  withPage(browser, "", async (page) => {
    const text = "LLL\nL<img src=x onerror=alert(1)>\n";
    await page.fill("#input", text);
    const report = await waitForText(page, "input-report", /Line 2, column 2/);
    assert.match(report, /<img src=x/);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.inputValue("#input"), text);
    assert.deepEqual(await getAnswers(page), ["–", "–"]);
  }));

test("a wrong file, a dropped one too, leaves the text unchanged", () =>
  withPage(browser, "", async (page) => {
    await page.fill("#input", "LL\nLL\n");
    await page.setInputFiles("#input-file", `${WORKSPACE}/fixtures/seating/wrong/binary.txt`);
    await waitForText(page, "input-report", /binary.txt was not opened.*binary data/s);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<b>.txt"));
      return transfer;
    }, readText("fixtures/lobby/tiles.txt"));
    await page.dispatchEvent("#canvas", "drop", { dataTransfer });
    await waitForText(page, "input-report", /<b>.txt was not opened.*input for Lobby Layout/s);
    assert.equal(await page.inputValue("#input"), "LL\nLL\n");
    assert.deepEqual(await getAnswers(page), ["4", "4"]);
  }));

test("a paste of 50 MB is refused", () =>
  withPage(
    browser,
    "",
    async (page) => {
      await page.fill("#input", "L\n");
      await page.evaluate(() => navigator.clipboard.writeText("L.LL.LL.L\n".repeat(5_000_000)));
      await page.press("#input", "Control+v");
      await waitForText(page, "input-report", /limit of 4 MiB/);
      assert.equal(await page.inputValue("#input"), "L\n");
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("a layout that never settles says so, and has the other answer", () =>
  withPage(browser, "", async (page) => {
    await page.fill("#input", readText("fixtures/seating/never-settles.txt"));
    await waitForText(page, "no-answer", /Part 1: .*never settle/);
    assert.deepEqual(await getAnswers(page), ["none", "8"]);
  }));

test("the user's texts outlast other inputs, other puzzles, links and a reload", () =>
  withPage(browser, "", async (page) => {
    await page.fill("#input", "LL\nL.\n");
    await page.fill("#code", "// mid-edit");
    await page.click("#generate");
    await page.check("#puzzle-dumbo");
    await waitForText(page, "title", /Dumbo/);
    await page.goto(`${PAGE_URL}#puzzle=seating&part=2&seed=7&step=3`);
    await page.reload();
    const heading = await waitForText(page, "heading", /Round 3/);
    const text = String(runProgram("seating", ["--generate", "--seed", "7"]));
    const count = runProgram("seating", ["--part", "2", "--rounds", "3"], text);
    assert.equal(heading, `Round 3 (${String(count).trim()} occupied)`);

    await page.click("#own");
    await waitUntilIdle(page);
    assert.equal(await page.inputValue("#input"), "LL\nL.\n");
    assert.equal(await page.inputValue("#code"), "// mid-edit");
  }));

test("editing another input does not discard the user's own", () =>
  withPage(browser, "", async (page) => {
    await page.fill("#input", "LL\nL.\n");
    await page.click("#example");
    await waitUntilIdle(page);
    await page.fill("#input", "L");
    for (const expected of ["LL\nL.\n", "L"]) {
      await page.click("#own");
      await waitUntilIdle(page);
      assert.equal(await page.inputValue("#input"), expected);
    }
  }));

test("a link with invalid values runs no code, and leaves the page usable", () =>
  withPage(
    browser,
    "puzzle=<script>&part=9&step=-1&seed=<img/src/onerror=alert(1)>",
    async (page) => {
      await waitForText(page, "input-report", /whole number/);
      await page.click("#example");
      assert.deepEqual(await getAnswers(page), ["37", "26"]);
    },
  ));
