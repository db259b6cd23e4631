// The controls under the canvas: play, step, the slider, and the chart of the counts.

import type { Puzzle } from "./bindings.ts";
import { getElement, onClick } from "./dom.ts";
import type { Stage } from "./stage.ts";

/** A run of few frames is slowed to last this long. */
const MIN_PLAY_TIME_MS = 2500;

type Timing = Pick<Puzzle, "frameInterval" | "frameRate">;

export class Timeline {
  readonly #stage: Stage;
  readonly #slider = getElement<HTMLInputElement>("step");
  /** Called when the step has stopped changing. */
  readonly #onSettle: () => void;
  #timing: Timing = { frameInterval: 1, frameRate: 1 };
  /** Identifies the current playback. */
  #playback: symbol | undefined;

  constructor(stage: Stage, onSettle: () => void) {
    this.#stage = stage;
    this.#onSettle = onSettle;
    this.#slider.addEventListener("input", () => {
      this.#setPlayback(undefined);
      void this.#showStep(this.step);
    });
    this.#slider.addEventListener("change", onSettle);
    onClick("previous", () => this.seek(this.step - 1));
    onClick("next", () => this.seek(this.step + 1));
    onClick("play", () => (this.#playback ? this.seek(this.step) : this.#play()));
  }

  get step(): number {
    return this.#slider.valueAsNumber;
  }

  /** Shows a new run with these `counts`, at `step` or at its end. */
  async open(counts: Float64Array, timing: Timing, step = Infinity): Promise<void> {
    const [lastStep, maxCount] = [counts.length - 1, Math.max(...counts)];
    const points = Array.from(counts, (count, index) => `${index},${maxCount - count}`);
    getElement("chart").setAttribute("viewBox", `0 0 ${lastStep || 1} ${maxCount || 1}`);
    getElement("chart-line").setAttribute("points", points.join(" "));
    getElement("chart-maximum").textContent = String(maxCount);
    this.#timing = timing;
    this.#slider.max = String(lastStep);
    getElement<HTMLFieldSetElement>("timeline").disabled = lastStep === 0;
    await this.#stage.reset(Math.min(step, lastStep));
    await this.seek(Math.min(step, lastStep));
  }

  /** Pauses at `step`. */
  async seek(step: number): Promise<void> {
    this.#setPlayback(undefined);
    const drawing = this.#showStep(step);
    this.#onSettle();
    await drawing;
  }

  #showStep(step: number): Promise<void> {
    // The slider clamps the step.
    this.#slider.valueAsNumber = step;
    getElement("chart-cursor").style.left = `${(100 * this.step) / Number(this.#slider.max)}%`;
    return this.#stage.update({ step: this.step });
  }

  #setPlayback(playback: symbol | undefined): void {
    this.#playback = playback;
    getElement("play").textContent = playback ? "Pause" : "Play";
    // A screen reader would otherwise announce every frame.
    getElement("explanation").ariaLive = playback ? "off" : "polite";
  }

  async #play(): Promise<void> {
    const [playback, lastStep] = [Symbol(), Number(this.#slider.max)];
    const { frameInterval, frameRate } = this.#timing;
    const frameTime = Math.max(
      1000 / frameRate,
      (MIN_PLAY_TIME_MS * frameInterval) / (lastStep + 1),
    );
    this.#setPlayback(playback);
    let step = this.step === lastStep ? 0 : this.step;
    for (; this.#playback === playback; step += frameInterval) {
      if (step >= lastStep) {
        return this.seek(lastStep);
      }
      await Promise.all([
        this.#showStep(step),
        new Promise((resolve) => setTimeout(resolve, frameTime)),
      ]);
    }
  }
}
