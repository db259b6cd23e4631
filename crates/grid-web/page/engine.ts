// Runs the Rust crate in a worker, with progress and cancellation.

import { proxy, type Remote, wrap } from "comlink";
import { cloneTemplate, createWorker, getElement } from "./dom.ts";
import type { EngineApi } from "./engine-worker.ts";

declare const WASM_GZIP_BASE64: string;
declare const ENGINE_WORKER_SOURCE: string;

const wasmModule = compileModule();

async function compileModule(): Promise<WebAssembly.Module> {
  const compressed = new Blob([Uint8Array.fromBase64(WASM_GZIP_BASE64)]).stream();
  const bytes = new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

export interface Task {
  api: Remote<EngineApi>;
  /** Shows the number of steps or calls so far. */
  onProgress: (count: number) => void;
  signal: AbortSignal;
}

/** A task ends with this error if the user cancels it, or a newer task replaces it. */
export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** One worker, which runs one task at a time. WebAssembly can be stopped only with its worker. */
export class Engine {
  #connection: { worker: Worker; api: Promise<Remote<EngineApi>> } | undefined;
  #controller: AbortController | undefined;

  connect(): Promise<Remote<EngineApi>> {
    if (!this.#connection) {
      const worker = createWorker(ENGINE_WORKER_SOURCE);
      const api = wrap<EngineApi>(worker);
      const initialized = wasmModule.then((module) => api.initialize(module));
      this.#connection = { worker, api: initialized.then(() => api) };
    }
    return this.#connection.api;
  }

  cancel(): void {
    this.#controller?.abort();
  }

  /** Cancels any task, and runs `work` under a status line that starts with `label`. */
  async run<T>(label: string, work: (task: Task) => Promise<T>): Promise<T> {
    this.cancel();
    const controller = new AbortController();
    this.#controller = controller;
    const status = cloneTemplate("task");
    const showStatus = (text: string): void => status.querySelector("span")?.replaceChildren(text);
    showStatus(label);
    status.querySelector("button")?.addEventListener("click", () => controller.abort());
    getElement("tasks").append(status);

    const { promise: cancellation, reject } = Promise.withResolvers<never>();
    controller.signal.addEventListener("abort", () => {
      this.#disconnect();
      reject(controller.signal.reason);
    });
    const onProgress = proxy((count: number) => showStatus(`${label} ${count}`));
    const result = this.connect().then((api) =>
      work({ api, onProgress, signal: controller.signal }),
    );
    try {
      return await Promise.race([result, cancellation]);
    } catch (error) {
      // A trap, such as for a failed allocation, leaves the instance unusable.
      if (error instanceof Error && error.name === "RuntimeError") {
        this.#disconnect();
      }
      throw error;
    } finally {
      status.remove();
      if (this.#controller === controller) {
        this.#controller = undefined;
      }
    }
  }

  #disconnect(): void {
    this.#connection?.worker.terminate();
    this.#connection = undefined;
  }
}
