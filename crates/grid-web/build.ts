// Bundles the page, its two workers and the WebAssembly module into one HTML file.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const OUTPUT_DIRECTORY = "../../target/web";

/** Course sites and mail limit the size of a file. */
const MAX_BYTES = 2_000_000;

/** Returns the minified `entryPoint`, in which each name of `constants` is that string. */
function bundle(entryPoint: string, constants: Record<string, string> = {}): string {
  const define = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = buildSync({
    entryPoints: [`page/${entryPoint}`],
    bundle: true,
    minify: true,
    write: false,
    define: { "import.meta.url": '""', ...Object.fromEntries(define) },
  });
  return outputFiles.map((file) => file.text).join("");
}

const wasm = readFileSync(`${OUTPUT_DIRECTORY}/bindings/grid_web_bg.wasm`);
const script = bundle("main.ts", {
  WASM_GZIP_BASE64: gzipSync(wasm, { level: 9 }).toBase64(),
  ENGINE_WORKER_SOURCE: bundle("engine-worker.ts"),
  SOLUTION_WORKER_SOURCE: bundle("solution-worker.ts"),
});
const html = readFileSync("page/index.html", "utf8")
  .replace(
    '<link rel="stylesheet" href="style.css">',
    () => `<style>${bundle("style.css")}</style>`,
  )
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
if (Buffer.byteLength(html) > MAX_BYTES) {
  throw new Error(`The page has ${Buffer.byteLength(html)} bytes, and the limit is ${MAX_BYTES}.`);
}
writeFileSync(`${OUTPUT_DIRECTORY}/index.html`, html);
