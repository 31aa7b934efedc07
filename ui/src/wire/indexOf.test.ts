import { expect, test } from "vitest";
import type { Window } from "../backend";
import { indexOf } from "./indexOf";

/** The even numbers from 2, and a count of how often they were asked for. */
function evenNumbers(total: number) {
  const list = {
    calls: 0,
    async fetchPage({ first, count }: Window) {
      list.calls++;
      const start = first ?? Math.max(0, total - count);
      const items = Array.from({ length: Math.min(count, total - start) }, (_, nth) => 2 * (start + nth + 1));
      return { total, first: start, items };
    },
  };
  return list;
}

test.each([0, 1, 16, 17, 33, 200])("every row of %i is found, and no other", async (total) => {
  for (let key = 0; key <= 2 * total + 2; key++) {
    const expected = key % 2 === 0 && key > 0 && key <= 2 * total ? key / 2 - 1 : null;
    expect(await indexOf(evenNumbers(total).fetchPage, Number, key)).toBe(expected);
  }
});

test("a million rows take a few calls", async () => {
  const list = evenNumbers(1_000_000);
  expect(await indexOf(list.fetchPage, Number, 2468)).toBe(1233);
  expect(list.calls).toBeLessThan(20);
});
