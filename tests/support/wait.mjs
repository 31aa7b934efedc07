import { setTimeout as sleep } from "node:timers/promises";

/** Only ends a test that would otherwise hang; it is long so that a busy machine fails nothing. Shorten it to debug. */
export const PATIENCE_MS = Number(process.env.A2A_LENS_TEST_PATIENCE_MS ?? 60_000);

/** Calls `probe` until it returns something truthy, and returns that. A throw counts as "not yet". */
export async function waitFor(what, probe) {
  const deadline = Date.now() + PATIENCE_MS;
  let cause;
  while (Date.now() < deadline) {
    try {
      const found = await probe();
      if (found) return found;
      cause = undefined;
    } catch (error) {
      cause = error;
    }
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
