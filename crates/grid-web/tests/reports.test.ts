// Checking an output and grading a function, against the verdicts of the programs.

import assert from "node:assert/strict";
import { mkdtempDisposableSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import {
  getAnswers,
  launchBrowser,
  PAGE_URL,
  readText,
  runProgram,
  submitText,
  WORKSPACE,
  waitForText,
  withPage,
} from "./browser.ts";

const browser = await launchBrowser();
after(() => browser.close());

const EXAMPLES = { seating: "layout", dumbo: "octopuses01", lobby: "tiles" };

for (const [puzzle, example] of Object.entries(EXAMPLES)) {
  test(`${puzzle} gives each output the verdict of --check`, () =>
    withPage(browser, `puzzle=${puzzle}&part=1`, async (page) => {
      const names = readdirSync(`${WORKSPACE}/fixtures/${puzzle}`);
      const outputs = names.filter((name) => name.startsWith(`${example}.`) && !/txt$/.test(name));
      assert.ok(outputs.length > 5);
      for (const name of outputs) {
        const [input, path] = [`fixtures/${puzzle}/${example}.txt`, `fixtures/${puzzle}/${name}`];
        const json = String(runProgram(puzzle, [input, "--part", "1", "--check", path, "--json"]));
        const { outcome } = await submitText(page, "check", readText(path));
        assert.equal(outcome, json ? JSON.parse(json).verdict : "error", name);
      }
    }));
}

test("a number is checked, and the player shows the first wrong cell of a grid", () =>
  withPage(browser, "", async (page) => {
    assert.equal((await submitText(page, "check", " 37\n")).outcome, "match");
    assert.match((await submitText(page, "check", "26")).report, /the answer for part two/);
    await submitText(page, "check", readText("fixtures/seating/layout.in-place.actual"));
    await waitForText(
      page,
      "explanation",
      /Row 1, column 4: empty now, and occupied after round 1/,
    );
  }));

const [SCRIPT, MODULE] = ["js", "mjs"].map((it) => readText(`xtask/tests/solutions/tiles.${it}`));
const editScript = (from: string, to: string) => String(SCRIPT).replace(from, to);

const SOLUTIONS = [
  ["a script", editScript("", ""), /right on all/],
  ["a module", String(MODULE), /right on all/],
  ["a main", `${SCRIPT}\nconsole.log(blackTiles("tiles.txt", 1));`, /right on all/],
  ["a wrong rule", editScript("n === 1 &&", "n <= 3 &&"), /but your function returns/],
  ["no return", editScript("return black.size", "console.log(black.size)"), /prints/],
  ["a string", editScript("black.size", "String(black.size)"), /string/],
  ["an exception", editScript("black.size", "black.a.b"), /TypeError.*solution.js:23/s],
  ["markup", editScript("return black.size", 'throw new Error("<img src=x>")'), /<img src=x>/],
  ["a syntax error", editScript("day++", "day+++"), /SyntaxError.*solution.js:12/s],
  ["another name", editScript("blackTiles", "solve"), /blackTiles/],
] as const;

for (const [name, code, expected] of SOLUTIONS) {
  test(`a solution with ${name} gets the grade of --grade`, () =>
    withPage(browser, "puzzle=lobby", async (page) => {
      using directory = mkdtempDisposableSync(`${tmpdir()}/grid-web-`);
      writeFileSync(`${directory.path}/solution.js`, code);
      const json = runProgram("lobby", ["--grade", `${directory.path}/solution.js`, "--json"]);
      const { verdict, input } = JSON.parse(String(json));
      const { outcome, report } = await submitText(page, "grade", code);
      assert.equal(outcome, verdict);
      assert.match(report, expected);
      assert.equal(await page.inputValue("#input"), input ?? readText("fixtures/lobby/tiles.txt"));
    }));
}

test("the grids that a failing solution prints lead to its first wrong cell", () =>
  withPage(browser, "puzzle=dumbo", async (page) => {
    // A flash does not raise its neighbours.
    const code = `function flashes(path) {
      const rows = require("fs").readFileSync(path, "utf8").trim().split("\\n").map((row) => Array.from(row, Number));
      let count = 0;
      for (let step = 1; step <= 100; step++) {
        for (const row of rows) {
          for (const x in row) {
            row[x] += 1;
            if (row[x] > 9) {
              row[x] = 0;
              count++;
            }
          }
        }
        console.log(rows.map((row) => row.join("")).join("\\n") + "\\n");
      }
      return count;
    }`;
    assert.match((await submitText(page, "grade", code)).report, /grids that it prints/);
    await waitForText(page, "explanation", /^Row \d+, column \d+/);
  }));

test("a solution that loops or logs without end is stopped", { concurrency: true }, async (t) => {
  const bodies = [
    ["for (;;);", /does not end within/],
    ['for (;;) console.log("x".repeat(1000));', /prints without end/],
  ] as const;
  const runs = bodies.map(([body, expected]) =>
    t.test(body, () =>
      withPage(browser, "", async (page) => {
        page.setDefaultTimeout(120_000);
        const code = `function occupiedSeats(path) { ${body} }`;
        assert.match((await submitText(page, "grade", code)).report, expected);
        assert.equal(await page.inputValue("#code"), code);
      }),
    ),
  );
  await Promise.all(runs);
});

test("the page is usable during a grade, which can be cancelled", () =>
  withPage(browser, "", async (page) => {
    await page.fill("#code", "function occupiedSeats() { for (;;); }");
    await page.click("#grade");
    await page.click("#previous");
    await page.locator("#heading", { hasText: "Round 4" }).waitFor();
    await page.locator(".task", { hasText: "Grading" }).getByText("Cancel").click();
    assert.deepEqual(await getAnswers(page), ["37", "26"]);
    assert.equal((await submitText(page, "check", "37")).outcome, "match");
  }));

test("a solution has no network", async () => {
  let requestCount = 0;
  await using server = createServer((_, response) => response.end(String(++requestCount)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await using page = await browser.newPage();
  await page.goto(PAGE_URL);
  const code = `const occupiedSeats = () => fetch("${url}", { mode: "no-cors" });`;
  assert.match((await submitText(page, "grade", code)).report, /Failed to fetch/);
  assert.equal(requestCount, 0);
});
