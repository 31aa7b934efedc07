import type { JsonRow } from "../../backend";
import { reportFailure, reportSuccess } from "../../widgets/Notices";
import { type ContentProps, fetchContent } from "../content";

export function holdsWholeValue(row: JsonRow): boolean {
  return row.open === null && row.clippedFrom === null;
}

/** Copies the row's value as it was written, or the whole document if the row holds only a preview. */
export function copyJson(document: ContentProps, row: JsonRow): void {
  if (holdsWholeValue(row)) copy(Promise.resolve(row.text), "Copied the value");
  else copyWholeJson(document);
}

export function copyWholeJson(document: ContentProps): void {
  const text = fetchContent(document).then((response) => response.text());
  copy(text, "Copied the whole JSON");
}

function copy(text: Promise<string>, confirmation: string): void {
  // WebKit allows a write only during the gesture, so the clipboard is handed a promise.
  const item = new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
  navigator.clipboard.write([item]).then(() => reportSuccess(confirmation), reportFailure);
}
