import type { ReactNode } from "react";

/** A diagram of equal rows under a head. The window draws the rows in sight, and an export all of them. */
export interface Chart<T> {
  width: number;
  headHeight: number;
  rowHeight: number;
  /** The content of an `<svg>`, as is a row. */
  head: ReactNode;
  drawRow(row: T): ReactNode;
  keyOf(row: T): string | number;
  /** All that the row says, in words. */
  describe(row: T): string;
}
