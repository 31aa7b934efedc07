import type { JsonRow } from "../../backend";
import { copyText } from "../../widgets/system";
import { type ContentProps, fetchContent } from "../content";

export function holdsWholeValue(row: JsonRow): boolean {
  return row.open === null && row.clippedFrom === null;
}

/** Copies the row's value as it was written, or the whole document if the row holds only a preview. */
export function copyJson(document: ContentProps, row: JsonRow): void {
  if (holdsWholeValue(row)) copyText(row.text, "Copied the value");
  else copyWholeJson(document);
}

export function copyWholeJson(document: ContentProps): void {
  const text = fetchContent(document).then((response) => response.text());
  copyText(text, "Copied the whole JSON");
}
