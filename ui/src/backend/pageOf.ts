import type { Page, Window } from "./bindings";

/** For a list whose rows are all at hand. */
export function pageOf<T>(rows: T[], { first, count }: Window): Page<T> {
  const start = Math.min(first ?? Math.max(0, rows.length - count), rows.length);
  return { total: rows.length, first: start, items: rows.slice(start, start + count) };
}
