import { expect, test } from "vitest";
import { formatDuration, formatSize, shortId } from "./format";

test("a size that rounds up moves to the next unit", () => {
  expect([999, 1000, 9_960, 999_600].map(formatSize)).toEqual(["999 B", "1.0 kB", "10 kB", "1.0 MB"]);
});

test("a duration that rounds up moves to the next unit", () => {
  expect([0.3, 999.6, 59_960, 3_599_700].map(formatDuration)).toEqual(["0.3 ms", "1.0 s", "1 min 0 s", "1 h 0 min"]);
});

test("a short id keeps whole characters", () => {
  expect(shortId("task-1")).toBe("task-1");
  expect(shortId("abc𠮷-0000-0000-𠮷z")).toBe("abc𠮷…𠮷z");
});
