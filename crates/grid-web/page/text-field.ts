// A text area that also takes files, and refuses a text that would freeze the page.

import { getElement, getMessage, onClick, showReport } from "./dom.ts";
import { Engine } from "./engine.ts";

/** This holds a grid of 2000 by 2000 cells. A text area with much more stops responding. */
const MAX_LENGTH = 4 << 20;

const TOO_LONG = `That is over the page's limit of ${MAX_LENGTH >> 20} MiB. Your text is unchanged.`;

const decoder = new Engine();

export interface FieldOptions {
  onChange: (text: string) => void;
  /** Rejects a file that must not replace the text. */
  validate?: (text: string) => Promise<void>;
}

/** Connects the elements `name`, `name-open`, `name-file` and `name-report`. */
export function connectField(
  name: string,
  { onChange, validate }: FieldOptions,
): HTMLTextAreaElement {
  const area = getElement<HTMLTextAreaElement>(name);
  const picker = getElement<HTMLInputElement>(`${name}-file`);

  async function openFile(file: File): Promise<void> {
    try {
      if (file.size > MAX_LENGTH) {
        throw new Error(TOO_LONG);
      }
      const text = await (await decoder.connect()).decodeFile(await file.bytes());
      await validate?.(text);
      area.value = text;
      onChange(area.value);
    } catch (error) {
      showReport(`${name}-report`, `${file.name} was not opened.\n${getMessage(error)}`);
    }
  }

  function refuseLongText(event: Event, text = ""): void {
    if (area.textLength - (area.selectionEnd - area.selectionStart) + text.length > MAX_LENGTH) {
      event.preventDefault();
      showReport(`${name}-report`, TOO_LONG);
    }
  }

  area.addEventListener("input", () => onChange(area.value));
  area.addEventListener("paste", (event) =>
    refuseLongText(event, event.clipboardData?.getData("text")),
  );
  area.addEventListener("beforeinput", (event) => refuseLongText(event, event.data ?? ""));
  onClick(`${name}-open`, () => picker.click());
  picker.addEventListener("change", async () => {
    await Promise.all(Array.from(picker.files ?? [], openFile));
    picker.value = "";
  });

  // A file that is dropped outside the other fields is an input. The browser would navigate to it.
  const target = name === "input" ? document.documentElement : area;
  target.addEventListener("dragover", (event) => event.preventDefault());
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      event.stopPropagation();
      void openFile(file);
    }
  });
  return area;
}
