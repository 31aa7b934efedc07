// Reads the recording out of the page's own elements. `page/mod.rs` in the app crate writes them.

import type { Content, PageContent, PageData } from "../backend";

/** A container's values are the indexes of earlier entries. */
type PoolEntry = string | number | boolean | null | number[] | Record<string, number>;

let data: PageData | undefined;
const blobs = new Map<number, Uint8Array<ArrayBuffer>>();

function bytesOfElement(id: string): Uint8Array<ArrayBuffer> {
  const base64 = document.getElementById(id)?.textContent;
  if (base64 == null) throw new Error(`The page has no "${id}" element`);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let nth = 0; nth < bytes.length; nth++) bytes[nth] = binary.charCodeAt(nth);
  return bytes;
}

/** Equal values come out as one object, so the stops take little more memory than their differences. */
function unpool(pool: PoolEntry[], root: number): unknown {
  const values: unknown[] = [];
  for (const entry of pool) {
    if (entry === null || typeof entry !== "object") values.push(entry);
    else if (Array.isArray(entry)) values.push(entry.map((index) => values[index]));
    else values.push(Object.fromEntries(Object.entries(entry).map(([name, index]) => [name, values[index]])));
  }
  return values[root];
}

export async function loadEmbedded(): Promise<PageData> {
  const json = new Blob([bytesOfElement("recording")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { root, pool } = await new Response(json).json();
  data = unpool(pool, root) as PageData;
  return data;
}

export function embedded(): PageData {
  if (!data) throw new Error("The recording has not been loaded");
  return data;
}

export function contentEntry(content: Content): PageContent {
  const entry = embedded().contents[content];
  if (!entry) throw new Error(`The page does not hold ${content}`);
  return entry;
}

export function contentBytes(content: Content): Uint8Array<ArrayBuffer> {
  const { blob, length } = contentEntry(content);
  const bytes = blobs.get(blob) ?? bytesOfElement(`blob-${blob}`);
  blobs.set(blob, bytes);
  return bytes.subarray(0, length);
}
