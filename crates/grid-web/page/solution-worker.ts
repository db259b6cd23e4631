// A worker that loads the user's code as node would, and calls its function.
// The page's Content Security Policy applies here too, so it has no network.

import { expose } from "comlink";
import type { Call, CallEnd } from "./bindings.ts";
import { convertToScript } from "./module-syntax.ts";
import { files, formatValue, installGlobals, log } from "./node-shim.ts";

const FILE_NAME = "solution.js";

type Solve = (path: string, steps?: number) => unknown;

let solve: Solve | undefined;

/** Runs the top level of `code`, and returns its function with one of `names`. */
async function loadFunction(
  code: string,
  { names, exampleName, example }: Call,
): Promise<Solve | undefined> {
  const module = installGlobals(FILE_NAME, exampleName);
  files.set(exampleName, example);
  const lookUps = names.map((name) => `typeof ${name} === "function" && ${name}`);
  // The code starts on the first line, so a stack trace has its own line numbers.
  const script = `(async () => {${convertToScript(code, FILE_NAME)}\n;return [${lookUps}]})()\n//# sourceURL=${FILE_NAME}`;
  // biome-ignore lint/security/noGlobalEval: Running the user's own code is this worker's job.
  const declared: unknown[] = await globalThis.eval(script);
  const candidates = [...declared, ...names.map((name) => module.exports[name])];
  return candidates.find((candidate): candidate is Solve => typeof candidate === "function");
}

/** Returns the message of `error`, and its stack frames in the user's code. */
function formatError(error: unknown): string {
  const lines = error instanceof Error ? (error.stack ?? "").split("\n") : [];
  const frames = lines.filter((line) => /^\s+at |@/.test(line) && line.includes(`${FILE_NAME}:`));
  return [
    error instanceof Error ? error : formatValue(error),
    ...frames.map((line) => `    ${line.trim()}`),
  ].join("\n");
}

async function evaluateCall(code: string, call: Call): Promise<CallEnd> {
  try {
    solve ??= await loadFunction(code, call);
  } catch (error) {
    return { kind: "loadFailed", message: formatError(error) };
  }
  if (!solve) {
    return { kind: "missing" };
  }
  // Each input has its own path, since a solution may cache by path.
  const path = `input-${files.size}.txt`;
  files.set(path, call.text);
  log.clear();
  try {
    const value = await (call.steps === undefined ? solve(path) : solve(path, call.steps));
    if (Number.isInteger(value) || typeof value === "bigint") {
      return { kind: "integer", digits: String(value) };
    }
    const hasObviousType = ["undefined", "number", "object"].includes(typeof value);
    return { kind: "other", type: hasObviousType ? "" : typeof value, value: formatValue(value) };
  } catch (error) {
    return { kind: "threw", message: formatError(error) };
  }
}

const api = {
  /** Returns how the call ends, and the end of what it prints. */
  async callFunction(code: string, call: Call): Promise<[CallEnd, string]> {
    // An error in a callback ends the call, as it would end node.
    const { promise: uncaught, resolve } = Promise.withResolvers<CallEnd>();
    self.onerror = (_message, _source, _line, _column, error) => {
      resolve({ kind: "threw", message: formatError(error) });
      return true;
    };
    self.onunhandledrejection = (event) => {
      resolve({ kind: "threw", message: formatError(event.reason) });
      event.preventDefault();
    };
    const end = await Promise.race([evaluateCall(code, call), uncaught]);
    return [log.isFull() ? { kind: "outputLimit" } : end, log.tail];
  },
};

export type SolutionApi = typeof api;
expose(api);
