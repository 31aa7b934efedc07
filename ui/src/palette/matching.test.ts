import { expect, test } from "vitest";
import { bestFirst } from "./matching";

const CANDIDATES = [
  { name: "Export HAR", group: "Share" },
  { name: "Save and share", group: "Window" },
  { name: "Share as a web page", group: "Share", synonyms: "html" },
  { name: "市場分析師", group: "Saved agent" },
];
const found = (query: string) => bestFirst(CANDIDATES, query).map(({ name }) => name);

test("the start of a name counts most, and its group least", () => {
  expect(found("share")).toEqual(["Share as a web page", "Save and share", "Export HAR"]);
});

test("words match in any order and case, in synonyms, and inside Chinese text", () => {
  expect(found(" har EXP ")).toEqual(["Export HAR"]);
  expect(found("html")).toEqual(["Share as a web page"]);
  expect(found("分析")).toEqual(["市場分析師"]);
});
