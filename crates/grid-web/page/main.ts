// Holds the selected puzzle, part and input, and connects them to the areas of the page.

import { proxy } from "comlink";
import type { Puzzle, Report, Selection } from "./bindings.ts";
import { createElement, getElement, getMessage, onClick, putBitmap, showReport } from "./dom.ts";
import { Engine, isCancellation, type Task } from "./engine.ts";
import { SolutionRunner } from "./solution.ts";
import { Stage } from "./stage.ts";
import { loadTexts, readLink, saveText, type TextName, type Texts, writeLink } from "./storage.ts";
import { connectField } from "./text-field.ts";
import { Timeline } from "./timeline.ts";

/** A generated input has a seed below this, which is short enough to pass on. */
const SEED_COUNT = 1_000_000;

/** Where the input on display comes from. The user's own text is kept while another is shown. */
type Source = { input: "example" | "own" | "failing" } | { seed: string };

const engines = {
  player: new Engine(),
  answers: new Engine(),
  report: new Engine(),
  download: new Engine(),
};
const stage = new Stage(engines.player);
const timeline = new Timeline(stage, updateLink);

let puzzles: Puzzle[];
let puzzle: Puzzle;
let selection: Selection;
let source: Source;
let texts: Texts;

const input = connectField("input", {
  onChange(text) {
    // Editing another input must not discard the user's own, which is not on display.
    if (!isOwnInput(source) && texts.input) {
      storeText("earlierInput", texts.input);
    }
    storeText("input", text);
    void showInput({ input: "own" });
  },
  validate: async (text) => (await engines.player.connect()).validateInput(selection, text),
});
const output = connectField("output", { onChange: (text) => storeText("output", text) });
const code = connectField("code", { onChange: (text) => storeText("code", text) });

function storeText(name: TextName, text: string): void {
  texts[name] = text;
  void saveText(puzzle.name, name, text);
}

function isOwnInput(source: Source): boolean {
  return "input" in source && source.input === "own";
}

/** Shows the user's own input, or if that is on display, swaps it with the earlier one. */
function restoreInput(): Promise<void> {
  if (isOwnInput(source)) {
    const { input, earlierInput } = texts;
    storeText("earlierInput", input);
    storeText("input", earlierInput);
  }
  return showInput({ input: "own" });
}

function updateLink(): void {
  writeLink({
    puzzle: puzzle.name,
    part: `${selection.partIndex + 1}`,
    ...source,
    step: `${timeline.step}`,
  });
}

/** Runs `work` on `engine`, and shows any error in the element `reportId`. */
async function runTask(
  engine: Engine,
  label: string,
  reportId: string,
  work: (task: Task) => Promise<void>,
): Promise<void> {
  const result = engine.run(label, work);
  showReport(reportId, "");
  await result.catch((error) => isCancellation(error) || showReport(reportId, getMessage(error)));
}

/** Selects the puzzle, part, input and step in `link`, with a default for any that is invalid. */
async function openLink(link: URLSearchParams): Promise<void> {
  const puzzleIndex = Math.max(
    0,
    puzzles.findIndex(({ name }) => name === link.get("puzzle")),
  );
  const selected = puzzles[puzzleIndex] as Puzzle;
  const loaded = await loadTexts(selected.name);
  const partIndex = ["1", "2"].indexOf(link.get("part") ?? "");
  [puzzle, texts] = [selected, loaded];
  selection = { puzzleIndex, partIndex: partIndex < 0 ? puzzle.defaultPartIndex : partIndex };
  [output.value, code.value] = [texts.output, texts.code];
  showPuzzle();
  const [seed, name] = [link.get("seed"), link.get("input") ?? "own"];
  const hasText = (name === "own" && texts.input) || (name === "failing" && texts.failingInput);
  const step = /^\d+$/.test(link.get("step") ?? "") ? Number(link.get("step")) : undefined;
  await showInput(seed ? { seed } : { input: hasText ? name : "example" }, step);
}

function showPuzzle(): void {
  document.title = `${puzzle.title}: find your bug`;
  document.body.style.setProperty("--stage", `rgb(${puzzle.background.join(" ")})`);
  getElement<HTMLInputElement>(`puzzle-${puzzle.name}`).checked = true;
  getElement("title").textContent = puzzle.title;
  getElement("summary").textContent = puzzle.summary;
  getElement("step").ariaLabel = puzzle.stepTerm;
  getElement("chart-label").textContent = `${puzzle.countedTerm} by ${puzzle.stepTerm}`;
  const items = puzzle.legend.map(([name, bitmap]) =>
    createElement(
      "li",
      {},
      putBitmap(createElement("canvas", { ariaHidden: "true" }), bitmap),
      name,
    ),
  );
  getElement("legend").replaceChildren(...items);
  showPart();
}

function showPart(): void {
  engines.report.cancel();
  showReport("output-report", "");
  showReport("code-report", "");
  const signature = puzzle.signatures[selection.partIndex] ?? "";
  getElement<HTMLInputElement>(`part-${selection.partIndex}`).checked = true;
  getElement("signature").textContent = signature;
  code.placeholder = `const fs = require("fs");\n\nfunction ${signature} {\n  const text = fs.readFileSync(path, "utf8");\n  …\n}`;
}

/** Puts the input from `next` in the text area, solves it, and shows it at `step` or at its end. */
async function showInput(next: Source, step?: number): Promise<void> {
  source = next;
  getElement("own").hidden = !(isOwnInput(next) ? texts.earlierInput : texts.input);
  getElement("own").textContent = isOwnInput(next) ? "Your other input" : "Back to yours";
  getElement("source").textContent =
    "seed" in next
      ? `seed ${next.seed}`
      : { example: "the example", own: "yours", failing: "your code fails on this" }[next.input];
  engines.answers.cancel();
  getElement("answer-0").textContent = getElement("answer-1").textContent = "–";
  getElement("no-answer").textContent = "";
  getElement("player").dataset.stale = "true";
  await runTask(engines.player, "Simulating", "input-report", async ({ api, onProgress }) => {
    const stored = { example: puzzle.example, own: texts.input, failing: texts.failingInput };
    const text =
      "seed" in next ? await api.generateInput(selection, next.seed) : stored[next.input];
    if (input.value !== text) {
      input.value = text;
    }
    const counts = await api.openRun(selection, text, onProgress);
    void showAnswers(text);
    await timeline.open(counts, puzzle, step);
    getElement("player").dataset.stale = "false";
  });
  updateLink();
}

function showAnswers(text: string): Promise<void> {
  return runTask(engines.answers, "Solving", "no-answer", async ({ api, onProgress }) => {
    for (const partIndex of [0, 1]) {
      const answer = api.solvePart({ ...selection, partIndex }, text, onProgress).catch((error) => {
        getElement("no-answer").append(
          createElement("p", {}, `Part ${partIndex + 1}: ${getMessage(error)}.`),
        );
        return "none";
      });
      getElement(`answer-${partIndex}`).textContent = await answer;
    }
  });
}

/** Shows `report` in the element `reportId`, and its failing input, step and cell in the player. */
async function showFinding(reportId: string, report: Report): Promise<void> {
  showReport(reportId, report.text, report.outcome);
  if (report.input !== undefined) {
    storeText("failingInput", report.input);
    await showInput({ input: "failing" }, report.step);
  } else if (report.step !== undefined) {
    await timeline.seek(report.step);
  }
  if (report.cell) {
    await stage.revealCell(report.cell);
  }
}

function checkOutput(): Promise<void> {
  return runTask(engines.report, "Checking", "output-report", async ({ api }) => {
    await api
      .validateInput(selection, input.value)
      .catch(() => Promise.reject(new Error("Correct the input first.")));
    void showFinding("output-report", await api.checkOutput(selection, input.value, output.value));
  });
}

async function gradeCode(): Promise<void> {
  const runner = new SolutionRunner(code.value);
  await runTask(
    engines.report,
    "Grading: test",
    "code-report",
    async ({ api, onProgress, signal }) => {
      let callCount = 0;
      const callFunction: SolutionRunner["callFunction"] = (call) => {
        signal.throwIfAborted();
        onProgress(++callCount);
        return runner.callFunction(call);
      };
      void showFinding("code-report", await api.gradeFunction(selection, proxy(callFunction)));
    },
  );
  runner.close();
}

function downloadImage(format: "png" | "gif"): Promise<void> {
  const [step, name] = [format === "png" ? timeline.step : undefined, puzzle.name];
  return runTask(engines.download, "Drawing", "download-report", async ({ api, onProgress }) => {
    await api.openRun(selection, input.value, onProgress);
    const bytes = (await api.encodeImage(step, onProgress)) as Uint8Array<ArrayBuffer>;
    const href = URL.createObjectURL(new Blob([bytes], { type: `image/${format}` }));
    createElement("a", { href, download: `${name}.${format}` }).click();
    URL.revokeObjectURL(href);
  });
}

async function start(): Promise<void> {
  puzzles = await (await engines.player.connect()).listPuzzles();
  for (const { name } of puzzles) {
    const radio = createElement("input", { type: "radio", name: "puzzle", id: `puzzle-${name}` });
    radio.addEventListener("change", () => openLink(new URLSearchParams({ puzzle: name })));
    getElement("puzzles").append(createElement("label", {}, radio, name));
  }
  await openLink(readLink());
  for (const partIndex of [0, 1]) {
    getElement(`part-${partIndex}`).addEventListener("change", () => {
      selection = { ...selection, partIndex };
      showPart();
      void showInput(source);
    });
  }
  addEventListener("hashchange", () => openLink(readLink()));
  onClick("example", () => showInput({ input: "example" }));
  onClick("generate", () => showInput({ seed: String(Math.floor(Math.random() * SEED_COUNT)) }));
  onClick("own", restoreInput);
  onClick("check", checkOutput);
  onClick("grade", gradeCode);
  onClick("png", () => downloadImage("png"));
  onClick("gif", () => downloadImage("gif"));
}

start().then(
  () => document.body.removeAttribute("inert"),
  (error) =>
    document.body.replaceChildren(`This browser cannot run the page: ${getMessage(error)}`),
);
