// Calls the user's function in a worker, which is ended on a timeout.

import { type Remote, wrap } from "comlink";
import type { Call, CallEnd, CallResult } from "./bindings.ts";
import { createWorker } from "./dom.ts";
import type { SolutionApi } from "./solution-worker.ts";

declare const SOLUTION_WORKER_SOURCE: string;

export class SolutionRunner {
  readonly #code: string;
  #connection: { worker: Worker; api: Remote<SolutionApi> } | undefined;

  constructor(code: string) {
    this.#code = code;
  }

  /** All graded calls share one worker, and any other call has its own. */
  async callFunction(call: Call): Promise<CallResult> {
    if (!call.isGraded) {
      this.close();
    }
    if (!this.#connection) {
      const worker = createWorker(SOLUTION_WORKER_SOURCE);
      this.#connection = { worker, api: wrap<SolutionApi>(worker) };
    }
    const startTime = performance.now();
    const { promise: timeout, resolve } = Promise.withResolvers<[CallEnd, string]>();
    const timer = setTimeout(resolve, call.timeoutMs, [{ kind: "timedOut" }, ""]);
    const [end, output] = await Promise.race([
      this.#connection.api.callFunction(this.#code, call),
      timeout,
    ]);
    clearTimeout(timer);
    if (end.kind === "timedOut") {
      this.close();
    }
    return { end, output, durationMs: performance.now() - startTime };
  }

  close(): void {
    this.#connection?.worker.terminate();
    this.#connection = undefined;
  }
}
