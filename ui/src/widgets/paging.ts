import type { Page, Window } from "../backend";

export type FetchPage<T> = (window: Window) => Promise<Page<T>>;

const ROWS_AT_A_TIME = 500;

/** Every row of a list that stays in the backend, with its index. It fetches no further than it is read. */
export async function* rowsOf<T>(fetchPage: FetchPage<T>, count = ROWS_AT_A_TIME): AsyncGenerator<[T, number]> {
  for (let next = 0; ; ) {
    const { items, total } = await fetchPage({ first: next, count });
    for (const item of items) yield [item, next++];
    if (items.length === 0 || next >= total) return;
  }
}

export async function findIndex<T>(fetchPage: FetchPage<T>, isWanted: (row: T) => boolean): Promise<number | null> {
  for await (const [row, index] of rowsOf(fetchPage)) if (isWanted(row)) return index;
  return null;
}
