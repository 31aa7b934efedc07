import { expect, test } from "vitest";
import type { TaskState } from "../backend";
import { CENTRES, isWithin, route, transitionsOf } from "./diagramLayout";

const STATES = Object.keys(CENTRES) as TaskState[];

test("a transition taken twice is one arrow with both numbers", () => {
  expect(transitionsOf(["working", "input-required", "working", "input-required"])).toEqual([
    { from: "working", to: "input-required", steps: [1, 3] },
    { from: "input-required", to: "working", steps: [2] },
  ]);
});

test("every transition, however odd, has an arrow that ends at its state", () => {
  for (const from of STATES) {
    for (const to of STATES) {
      const tip = route(from, to, false).at(-1);
      expect(tip && isWithin(to, tip, 6), `${from} to ${to}`).toBe(true);
    }
  }
});

test("an arrow goes round a state that was skipped", () => {
  expect(route("submitted", "completed", false).filter((point) => isWithin("working", point, 0))).toEqual([]);
});
