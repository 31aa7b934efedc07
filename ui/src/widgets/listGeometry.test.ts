import { expect, test } from "vitest";
import { ListGeometry } from "./listGeometry";

test("loaded rows have their own heights and the others a nominal one", () => {
  const geometry = new ListGeometry(10, 4, [100, 50], 20);
  expect([0, 4, 5, 6, 10].map((index) => geometry.topOf(index))).toEqual([0, 80, 180, 230, 310]);
  expect([-5, 79, 80, 179, 180, 999].map((y) => geometry.indexAt(y))).toEqual([0, 3, 4, 4, 5, 9]);
});

test("every row of a huge list can be reached within a height that a browser can lay out", () => {
  const geometry = new ListGeometry(5_000_000, 2_500_000, [600, 600], 32);
  expect(geometry.height).toBeLessThan(2 ** 23);
  for (const index of [1, 2_500_001, 4_999_999]) expect(geometry.indexAt(geometry.topOf(index))).toBe(index);
});
