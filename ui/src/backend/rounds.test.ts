import { expect, test, vi } from "vitest";
import { oncePerRound, withItsRound } from "./rounds";

test("answers of one round come together, but do not wait for ever on a slow one", async () => {
  vi.useFakeTimers();
  const heard: unknown[] = [];
  const after = (millis: number) => new Promise((resolve) => setTimeout(resolve, millis, millis));
  const ask = (...answers: Promise<unknown>[]) => {
    for (const answer of answers) withItsRound(answer).then(heard.push.bind(heard), heard.push.bind(heard));
  };

  ask(Promise.reject("refused"), after(1), after(10));
  await vi.advanceTimersByTimeAsync(9);
  expect(heard).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(heard.splice(0)).toEqual(["refused", 1, 10]);

  ask(after(1), after(5000));
  await vi.advanceTimersByTimeAsync(100);
  expect(heard).toEqual([1]);
  vi.useRealTimers();
});

test("equal questions share an answer only if none has been put yet", async () => {
  let count = 0;
  const ask = oncePerRound(async (topic: string) => `${topic} ${++count}`);
  const round = [ask("a"), ask("b"), ask("a")];
  await Promise.resolve();
  expect(await Promise.all([...round, ask("a")])).toEqual(["a 1", "b 2", "a 1", "a 3"]);
});
