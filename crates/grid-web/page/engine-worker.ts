// A worker that holds one instance of the Rust crate.

import { expose, transfer } from "comlink";
import * as rust from "./bindings.ts";

/** More frequent progress messages would slow the work down. */
const PROGRESS_INTERVAL_MS = 100;

type OnStep = (step: number) => void;

function throttle(onStep: OnStep): OnStep {
  let lastTime = performance.now();
  return (step) => {
    if (performance.now() - lastTime > PROGRESS_INTERVAL_MS) {
      lastTime = performance.now();
      onStep(step);
    }
  };
}

let player: rust.Player | undefined;

const api = {
  initialize: (module: WebAssembly.Module): void => void rust.initSync({ module }),
  listPuzzles: rust.listPuzzles,
  decodeFile: rust.decodeFile,
  validateInput: rust.validateInput,
  generateInput: rust.generateInput,
  checkOutput: rust.checkOutput,

  solvePart: (selection: rust.Selection, text: string, onStep: OnStep): string =>
    rust.solvePart(selection, text, throttle(onStep)),

  // Rust would look up `call` on the proxy, which takes that for a remote property.
  gradeFunction: (
    selection: rust.Selection,
    callFunction: (call: rust.Call) => Promise<rust.CallResult>,
  ): Promise<rust.Report> => rust.gradeFunction(selection, async (call) => callFunction(call)),

  /** Replaces the player, unless `text` is invalid. Returns the count after each step. */
  openRun(selection: rust.Selection, text: string, onStep: OnStep): Float64Array {
    const next = new rust.Player(selection, text, throttle(onStep));
    player?.free();
    player = next;
    return player.listCounts();
  },

  drawFrame(view: rust.View): rust.Frame | undefined {
    const frame = player?.drawFrame(view);
    return frame && transfer(frame, [frame.bitmap.rgba.buffer]);
  },

  findCell: (view: rust.View, x: number, y: number): Int32Array | undefined =>
    player?.findCell(view, x, y),

  encodeImage: (step: number | undefined, onStep: OnStep): Uint8Array | undefined =>
    player?.encodeImage(step, throttle(onStep)),
};

export type EngineApi = typeof api;
expose(api);
