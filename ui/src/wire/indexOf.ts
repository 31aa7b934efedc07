import type { Page } from "../backend";
import type { FetchPage } from "../widgets/paging";

const ROWS_AT_A_TIME = 16;

/** Where the row with this key is in a list that is sorted by key, by bisection; null if it is not there. */
export async function indexOf<T>(fetchPage: FetchPage<T>, keyOf: (row: T) => number, key: number) {
  let low = 0;
  let high = Infinity;
  // The end comes first: it tells how long the list is, and holds what has just arrived.
  let first: number | null = null;
  while (low < high) {
    const page: Page<T> = await fetchPage({ first, count: ROWS_AT_A_TIME });
    const keys = page.items.map(keyOf);
    if (keys.includes(key)) return page.first + keys.indexOf(key);
    if (keys.every((other) => other > key)) high = Math.min(page.first, high - 1);
    else if (keys.every((other) => other < key)) low = page.first + keys.length;
    else return null;
    high = Math.min(high, page.total);
    first = Math.max(low, Math.floor((low + high - ROWS_AT_A_TIME) / 2));
  }
  return null;
}
