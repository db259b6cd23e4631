// Calls a JavaScript function. The protocol is described in src/runner/function/protocol.rs.

import { appendFileSync, realpathSync } from "node:fs";
import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

const [resultsPath = "", sourcePath = "", examplePath = "", names = "", ...calls] =
  process.argv.slice(2);
const sourceUrl = pathToFileURL(realpathSync(sourcePath)).href;

/** Appended to the solution, this exposes its top-level names, and preserves its line numbers. */
const ACCESSOR = "\n;globalThis.evaluateInSolution = (name) => eval(name);\n";

/** @param {string[]} fields */
function writeRecord(...fields) {
  appendFileSync(resultsPath, `${fields.join("\t")}\0`);
}

/** @param {unknown} error */
function formatError(error) {
  return (error instanceof Error && error.stack) || inspect(error);
}

/** @returns {Promise<Record<string, any>>} The solution's exports. An error ends the process. */
async function loadModule() {
  process.argv.splice(1, Infinity, sourcePath, examplePath);
  const hooks = registerHooks({
    load(url, context, loadNext) {
      const module = loadNext(url, context);
      return url === sourceUrl ? { ...module, source: module.source + ACCESSOR } : module;
    },
  });
  try {
    return await import(sourceUrl);
  } catch (error) {
    if (error instanceof SyntaxError) {
      // After an unclosed bracket, the error would quote `ACCESSOR`.
      hooks.deregister();
      await import(`${sourceUrl}?unmodified`);
    }
    console.error(formatError(error));
    process.exit(1);
  }
}

/**
 * @param {Record<string, any>} exports
 * @param {string} name
 * @returns {unknown[]} What `name` refers to at the top level, and among the exports.
 */
function lookUpName(exports, name) {
  const declared = Reflect.get(
    globalThis,
    "evaluateInSolution",
  )?.(`typeof ${name} === "function" && ${name}`);
  return [declared, exports[name], exports.default?.[name]];
}

/**
 * @param {Function} solve
 * @param {string} call
 * @returns {Promise<string[]>}
 */
async function callFunction(solve, call) {
  const [steps, path] = call.split(/:(.*)/s);
  try {
    const value = await (steps ? solve(path, Number(steps)) : solve(path));
    if (Number.isInteger(value) || typeof value === "bigint") {
      return ["integer", String(value)];
    }
    const hasObviousType =
      value === null || ["undefined", "number", "object"].includes(typeof value);
    return ["other", hasObviousType ? "" : typeof value, inspect(value, { breakLength: Infinity })];
  } catch (error) {
    return ["threw", formatError(error)];
  }
}

// A full pipe would otherwise make node buffer all further output, which only a private handle prevents.
for (const stream of [process.stdout, process.stderr]) {
  Reflect.get(stream, "_handle")?.setBlocking(true);
}
writeRecord("started");
const exports = await loadModule();
const candidates = names.split(",").flatMap((name) => lookUpName(exports, name));
const solve = candidates.find((candidate) => typeof candidate === "function");
writeRecord(solve ? "loaded" : "missing");
if (solve) {
  process.on("beforeExit", () => writeRecord("other", "", "a promise that never settles"));
  for (const call of calls) {
    writeRecord(...(await callFunction(solve, call)));
  }
}
process.exit(0);
