import type { JsonRow } from "../../backend";
import { reportFailure, reportSuccess } from "../../widgets/Notices";
import { type ContentProps, fetchContent } from "../content";

export function holdsWholeValue(row: JsonRow): boolean {
  return row.open === null && row.clippedFrom === null;
}

/** Copies the row's value as it was written, or the whole document if the row holds only a preview. */
export function copyJson(document: ContentProps, row: JsonRow): void {
  const isValue = holdsWholeValue(row);
  const text = isValue ? Promise.resolve(row.text) : fetchContent(document).then((response) => response.text());
  // WebKit allows a write only during the gesture, so the clipboard is handed a promise.
  const item = new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
  navigator.clipboard
    .write([item])
    .then(() => reportSuccess(isValue ? "Copied the value" : "Copied the whole JSON"), reportFailure);
}
