// The parts of node that a solution uses to read its input and to print.

/** As in the programs. A solution that prints more is stopped. */
const MAX_OUTPUT_LENGTH = 256 << 20;

/** Of a longer output only the end is kept, after an ellipsis. */
const TAIL_LENGTH = 1 << 16;

/** The text of each file, by its name without a directory. */
export const files = new Map<string, string>();

export const log = {
  tail: "",
  length: 0,
  clear: (): unknown => Object.assign(log, { tail: "", length: 0 }),
  isFull: (): boolean => log.length > MAX_OUTPUT_LENGTH,
  write(text: unknown): void {
    log.length += String(text).length;
    log.tail =
      (log.tail.length > 2 * TAIL_LENGTH ? `…${log.tail.slice(-TAIL_LENGTH)}` : log.tail) + text;
    if (log.isFull()) {
      throw new RangeError("The output is over its limit.");
    }
  },
};

export function formatValue(value: unknown): string {
  try {
    const isData =
      typeof value === "string" || Array.isArray(value) || value?.constructor === Object;
    return isData ? JSON.stringify(value) : String(value);
  } catch {
    return typeof value; // It has a cycle.
  }
}

class TextBuffer extends Uint8Array {
  override toString(): string {
    return new TextDecoder().decode(this);
  }
}

type Encoding = string | { encoding?: string };

const getName = (path: unknown): string => String(path).split(/[/\\]/).at(-1) ?? "";

function readFileSync(path: unknown, options?: Encoding): string | TextBuffer {
  const text = files.get(getName(path));
  if (text === undefined) {
    throw new Error(`ENOENT: no such file or directory, open '${path}'`);
  }
  const hasEncoding = typeof options === "string" || options?.encoding;
  return hasEncoding ? text : new TextBuffer(new TextEncoder().encode(text));
}

const promises = {
  readFile: async (path: unknown, options?: Encoding): Promise<unknown> =>
    readFileSync(path, options),
};

function readFile(path: unknown, ...rest: unknown[]): void {
  const callback = rest.pop() as (error: unknown, data?: unknown) => void;
  promises.readFile(path, rest[0] as Encoding).then((data) => callback(null, data), callback);
}

const join = (...parts: string[]): string => parts.join("/");

const MODULES = new Map<string, object>([
  [
    "fs",
    { readFileSync, readFile, promises, existsSync: (path: unknown) => files.has(getName(path)) },
  ],
  ["fs/promises", promises],
  ["path", { join, resolve: join, basename: getName, dirname: () => "." }],
  ["os", { EOL: "\n" }],
]);

function require(name: string): object {
  const module = MODULES.get(name.replace(/^node:/, ""));
  if (!module) {
    throw new Error(
      `Cannot find module '${name}'. The page has only ${[...MODULES.keys()].join(", ")}.`,
    );
  }
  return module;
}

/** Defines node's globals for the file `fileName`, whose argument is `exampleName`. Returns `module`. */
export function installGlobals(
  fileName: string,
  exampleName: string,
): { exports: Record<string, unknown> } {
  const module = { exports: {} };
  const print = (...values: unknown[]): void =>
    log.write(
      `${values.map((value) => (typeof value === "string" ? value : formatValue(value))).join(" ")}\n`,
    );
  for (const name of Object.keys(console)) {
    Reflect.set(
      console,
      name,
      ["log", "info", "warn", "error", "debug"].includes(name) ? print : () => {},
    );
  }
  const exit = (): never => {
    throw new Error("The code calls process.exit.");
  };
  const process = {
    argv: ["node", fileName, exampleName],
    env: {},
    stdout: log,
    stderr: log,
    exit,
  };
  const names = {
    __dirname: ".",
    __filename: fileName,
    importMeta: { dirname: ".", url: `file:///${fileName}` },
  };
  Object.assign(
    globalThis,
    { require, module, exports: module.exports, process, global: globalThis },
    names,
  );
  return module;
}
