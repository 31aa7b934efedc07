import { expect, test } from "vitest";
import { isSubmitKey } from "./keys";

const enter = { key: "Enter", keyCode: 13, shiftKey: false, isComposing: false };

test("Enter submits, and Shift+Enter does not", () => {
  expect(isSubmitKey(enter)).toBe(true);
  expect(isSubmitKey({ ...enter, shiftKey: true })).toBe(false);
});

test("an Enter that confirms composed input does not submit", () => {
  expect(isSubmitKey({ ...enter, isComposing: true })).toBe(false);
  expect(isSubmitKey({ ...enter, keyCode: 229 })).toBe(false);
});
