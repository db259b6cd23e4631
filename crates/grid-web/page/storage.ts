// What outlasts a reload: the user's texts in the browser's database, and the view in the link.

import { get, set } from "idb-keyval";
import { getElement } from "./dom.ts";

/** `input` is the user's own, `earlierInput` the one before, and `failingInput` from a grade. */
const TEXT_NAMES = ["input", "earlierInput", "failingInput", "output", "code"] as const;

export type TextName = (typeof TEXT_NAMES)[number];
export type Texts = Record<TextName, string>;

function warnOfStorage(): undefined {
  getElement("storage-warning").hidden = false;
}

export async function loadTexts(puzzleName: string): Promise<Texts> {
  const load = async (name: TextName): Promise<string | undefined> =>
    get(`grid-web/${puzzleName}/${name}`);
  const entries = TEXT_NAMES.map(async (name) => [
    name,
    (await load(name).catch(warnOfStorage)) ?? "",
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

export async function saveText(puzzleName: string, name: TextName, text: string): Promise<void> {
  try {
    await set(`grid-web/${puzzleName}/${name}`, text);
  } catch {
    warnOfStorage();
  }
}

export function readLink(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function writeLink(fields: Record<string, string>): void {
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
}
