import { expect, test, vi } from "vitest";
import { coalesce } from "./coalesce";

test("of the jobs that arrive while one runs, only the last runs, and only afterwards", async () => {
  const enqueue = coalesce();
  const started: string[] = [];
  let finishFirst = () => {};
  enqueue(() => {
    started.push("first");
    return new Promise((resolve) => {
      finishFirst = resolve;
    });
  });
  for (const name of ["skipped", "last"]) enqueue(async () => void started.push(name));
  expect(started).toEqual(["first"]);

  finishFirst();
  await vi.waitFor(() => expect(started).toEqual(["first", "last"]));
});
