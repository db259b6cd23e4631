// The canvas: draws a view of the run, and changes that view by pointer and by keyboard.

import type { Frame, View } from "./bindings.ts";
import { getElement, onClick, putBitmap, resizeCanvas } from "./dom.ts";
import type { Engine } from "./engine.ts";

type Pair = [number, number];

/** A cell is revealed at this width, in CSS pixels, at which its label is legible. */
const REVEALED_CELL_WIDTH = 24;

/** A pointer that moves further than this many CSS pixels drags, and does not select. */
const MAX_CLICK_DISTANCE = 4;

/** More device pixels to a CSS pixel would cost time, and not be visible. */
const MAX_PIXEL_RATIO = 2;

const ZOOM_FACTOR = 2;
const WHEEL_PIXELS_PER_ZOOM = 200;

const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const FITTED = { scale: undefined, centre: undefined };

export class Stage {
  readonly #engine: Engine;
  readonly #canvas = getElement<HTMLCanvasElement>("canvas");
  readonly #buffer = document.createElement("canvas");
  #view: View = { step: 0, size: [1, 1], selected: undefined, reveal: undefined, ...FITTED };
  #frame: Frame | undefined;
  /** The frame that is being drawn. Only the latest view is drawn after it. */
  #pending: Promise<void> | undefined;
  #pixelRatio = 1;

  constructor(engine: Engine) {
    this.#engine = engine;
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#canvas.addEventListener("pointerdown", (event) => this.#trackPointer(event));
    this.#canvas.addEventListener("keydown", (event) => this.#handleKey(event));
    this.#canvas.addEventListener("wheel", (event) => this.#handleWheel(event), { passive: false });
    onClick("zoom-in", () => this.#zoom(ZOOM_FACTOR));
    onClick("zoom-out", () => this.#zoom(1 / ZOOM_FACTOR));
    onClick("zoom-fit", () => this.update(FITTED));
  }

  /** Shows a new run at `step`. Its worker may be new too, so no earlier frame is awaited. */
  reset(step: number): Promise<void> {
    this.#pending = undefined;
    return this.update({ step, selected: undefined, ...FITTED });
  }

  revealCell(selected: Pair): Promise<void> {
    return this.update({ selected, reveal: REVEALED_CELL_WIDTH * this.#pixelRatio });
  }

  /** Changes the view, and resolves when that is on the canvas. */
  update(changes: Partial<View>): Promise<void> {
    this.#view = { ...this.#view, ...changes };
    this.#pending ??= this.#drawLatestView();
    return this.#pending;
  }

  async #drawLatestView(): Promise<void> {
    try {
      for (let view: View | undefined; view !== this.#view;) {
        view = this.#view;
        this.#frame = await (await this.#engine.connect()).drawFrame(view);
        if (this.#frame) {
          this.#paint(this.#frame, view);
        }
      }
    } finally {
      this.#pending = undefined;
    }
    if (this.#frame && this.#view.reveal) {
      const { scale, centre, selected } = this.#frame;
      this.#view = { ...this.#view, scale, centre, selected, reveal: undefined };
    }
  }

  #paint(frame: Frame, { size, scale, reveal }: View): void {
    const context = resizeCanvas(this.#canvas, ...size);
    context.clearRect(0, 0, ...size);
    context.drawImage(putBitmap(this.#buffer, frame.bitmap), ...frame.placement);
    const radius = Math.max(frame.pitch[0] / 2, 3 * this.#pixelRatio);
    context.font = `bold ${radius * 0.62}px system-ui`;
    for (const [index, [[x, y], label]] of [...frame.markers.entries()].reverse()) {
      const ring = new Path2D();
      ring.arc(x, y, index === 0 ? radius * 1.1 : radius * 0.85, 0, 2 * Math.PI);
      // The dark outline keeps a marker visible on any cell.
      for (const [colour, width] of [
        ["black", 4],
        [index === 0 ? "#ff5ec4" : "white", 2],
      ] as const) {
        context.strokeStyle = colour;
        context.lineWidth = width * this.#pixelRatio * (index === 0 ? 1.6 : 0.7);
        context.stroke(ring);
      }
      context.strokeStyle = "black";
      context.lineWidth = 3 * this.#pixelRatio;
      context.strokeText(label, x + radius * 0.25, y - radius * 0.5);
      context.fillStyle = "white";
      context.fillText(label, x + radius * 0.25, y - radius * 0.5);
    }
    // A fitted picture has nothing to pan to, so a swipe scrolls the page.
    this.#canvas.style.touchAction = (scale ?? reveal) ? "none" : "pan-y";
    getElement("heading").textContent = frame.heading;
    getElement("explanation").textContent = frame.explanation;
  }

  #resize(): void {
    this.#pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { clientWidth, clientHeight } = this.#canvas;
    void this.update({ size: this.#toPixels([clientWidth, clientHeight]) });
  }

  #toPixels([x, y]: Pair): Pair {
    return [Math.round(x * this.#pixelRatio), Math.round(y * this.#pixelRatio)];
  }

  /** Zooms by `factor`, and keeps the cell under `pixel` in place. */
  #zoom(factor: number, pixel?: Pair): void {
    if (this.#frame) {
      const [width, height] = this.#view.size;
      const [x, y] = pixel ?? [width / 2, height / 2];
      const share = 1 - 1 / factor;
      const centre = moveCentre(this.#frame, [(x - width / 2) * share, (y - height / 2) * share]);
      void this.update({ scale: this.#frame.scale * factor, centre });
    }
  }

  #handleWheel(event: WheelEvent): void {
    // Otherwise the wheel scrolls the page. A pinch on a touchpad sets `ctrlKey`.
    if (event.ctrlKey || document.activeElement === this.#canvas) {
      event.preventDefault();
      this.#zoom(
        ZOOM_FACTOR ** (-event.deltaY / WHEEL_PIXELS_PER_ZOOM),
        this.#toPixels([event.offsetX, event.offsetY]),
      );
    }
  }

  #handleKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow && this.#frame) {
      const [x, y] = this.#view.selected ?? (this.#frame.centre.map(Math.round) as Pair);
      void this.revealCell(this.#view.selected ? [x + arrow[0], y + arrow[1]] : [x, y]);
      event.preventDefault();
    } else if (event.key === "Escape") {
      void this.update({ selected: undefined });
    }
  }

  /** Pans while the pointer is down, and selects a cell if it has not moved. */
  #trackPointer(start: PointerEvent): void {
    const [frame, listeners] = [this.#frame, new AbortController()];
    let isDragging = false;
    const pan = ({ clientX, clientY }: PointerEvent): void => {
      const offset: Pair = [start.clientX - clientX, start.clientY - clientY];
      isDragging ||= Math.hypot(...offset) > MAX_CLICK_DISTANCE;
      if (frame && isDragging) {
        void this.update({ scale: frame.scale, centre: moveCentre(frame, this.#toPixels(offset)) });
      }
    };
    const select = async (): Promise<void> => {
      const pixel = this.#toPixels([start.offsetX, start.offsetY]);
      const cell = await (await this.#engine.connect()).findCell(this.#view, ...pixel);
      await this.update({ selected: cell && ([...cell] as Pair) });
    };
    const options = { signal: listeners.signal };
    this.#canvas.setPointerCapture(start.pointerId);
    this.#canvas.addEventListener("pointermove", pan, options);
    this.#canvas.addEventListener("pointerup", () => isDragging || select(), options);
    this.#canvas.addEventListener("lostpointercapture", () => listeners.abort(), options);
  }
}

/** Returns the centre of `frame`, moved by `x` and `y` device pixels. */
function moveCentre({ centre, pitch }: Frame, [x, y]: Pair): Pair {
  return [centre[0] + x / pitch[0], centre[1] + y / pitch[1]];
}
