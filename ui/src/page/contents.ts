// The bytes of parts and frames, in the forms that the viewers ask for.

import type { Content, JsonRow, TextPage } from "../backend";
import { refusal } from "../widgets/refusal";
import { contentBytes, contentEntry } from "./embedded";

const TEXT_PAGE_BYTES = 32 << 10;
/** A browser saves this type under the name that it is given, and never renders it. */
const OPAQUE_TYPE = "application/octet-stream";

const urls = new Map<Content, string>();

export function contentUrl(content: Content): string {
  const type = contentEntry(content).mediaType ?? OPAQUE_TYPE;
  const url = urls.get(content) ?? URL.createObjectURL(new Blob([contentBytes(content)], { type }));
  urls.set(content, url);
  return url;
}

export function download(bytes: BlobPart, filename: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: OPAQUE_TYPE }));
  link.download = filename;
  link.click();
  // Safari reads the URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function visibleJsonRows(content: Content, toggled: number[]): JsonRow[] {
  const every = contentEntry(content).jsonRows;
  if (!every) {
    throw refusal("This cannot be browsed here", "It is not JSON, or is too large for a page.", "Save it to read it.");
  }
  const visible: JsonRow[] = [];
  let closedDepth = Infinity;
  for (const [initial, toggledText] of every) {
    if (initial.depth > closedDepth) continue;
    const row = toggled.includes(initial.node) ? { ...initial, open: !initial.open, text: toggledText } : initial;
    closedDepth = row.open === false ? row.depth : Infinity;
    visible.push(row);
  }
  return visible;
}

export function textPage(content: Content, wanted: number): TextPage {
  const bytes = contentBytes(content);
  const pageCount = Math.max(1, Math.ceil(bytes.length / TEXT_PAGE_BYTES));
  const page = Math.min(wanted, pageCount - 1);
  // A character has at most three continuation bytes, which go with the byte that starts it.
  const startOf = (page: number) => {
    let offset = page * TEXT_PAGE_BYTES;
    for (let left = 3; left > 0 && offset > 0 && (bytes[offset] ?? 0) >> 6 === 0b10; left--) offset++;
    return offset;
  };
  return { text: new TextDecoder().decode(bytes.subarray(startOf(page), startOf(page + 1))), page, pageCount };
}
