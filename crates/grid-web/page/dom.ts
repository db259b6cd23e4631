// Helpers for the document. All text is inserted as text, and never as markup.

import type { Bitmap } from "./bindings.ts";

export function getElement<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) {
    throw new Error(`The page has no element #${id}.`);
  }
  return element;
}

export function createElement<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function cloneTemplate(id: string): HTMLElement {
  return getElement<HTMLTemplateElement>(id).content.firstElementChild?.cloneNode(
    true,
  ) as HTMLElement;
}

export function onClick(id: string, listener: () => unknown): void {
  getElement(id).addEventListener("click", listener);
}

const workerUrls = new Map<string, string>();

export function createWorker(source: string): Worker {
  const url =
    workerUrls.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  workerUrls.set(source, url);
  return new Worker(url);
}

/** Returns the context of `canvas`. Assigning even the same size would reallocate its pixels. */
export function resizeCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** Resizes `canvas` to `bitmap`, and draws that. */
export function putBitmap(canvas: HTMLCanvasElement, { rgba, width }: Bitmap): HTMLCanvasElement {
  const image = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
  resizeCanvas(canvas, width, image.height).putImageData(image, 0, 0);
  return canvas;
}

/** A line break within a sentence, which is there for a terminal. */
const WRAPPED_LINE_END = /(?<=[\w,])\n(?=[a-z])/g;

/** Shows the plain `text` of a report, in which an indented block is preformatted. "" clears it. */
export function showReport(id: string, text: string, outcome = "error"): void {
  // The first line is the verdict.
  const blocks = text
    .replace("\n", "\n\n")
    .split(/\n{2,}/)
    .filter((block) => block.trim());
  const elements = blocks.map((block) =>
    block.startsWith("  ")
      ? createElement("pre", { tabIndex: 0 }, block.replace(/^ {4}/gm, "").trimEnd())
      : createElement("p", {}, block.replace(WRAPPED_LINE_END, " ").trimEnd()),
  );
  getElement(id).dataset.outcome = outcome;
  getElement(id).replaceChildren(...elements);
}

export function getMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
