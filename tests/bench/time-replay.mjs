import { cp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Key, labelled, openWindow } from "../support/window.mjs";
import { SETTLE_MS } from "./measure.mjs";

const SCRUBBER = labelled("Position");

/**
 * Opens a recording of `events` numbered chunks or statuses from a new window's library, seeks to each of `fractions`
 * of the scrubber, and searches the library. Resolves to the times.
 */
export async function timeReplay(file, events, fractions) {
  const app = await openWindow();
  try {
    await cp(file, join(app.home, "recordings", "bench.a2alens"));
    await app.restart();
    await app.run(installWatch, events);
    const entry = `//*[contains(@class, "sidebar")]//button[contains(., " ${events}")]`;
    await app.find(entry);
    await sleep(SETTLE_MS);
    const open = await timePress(app, entry, 0.3, true);
    const seeks = [];
    for (const fraction of fractions) {
      seeks.push(await timePress(app, SCRUBBER, 0.02 + 0.96 * fraction, false));
      // Events arrive in bursts, so two places can be one frame. From the end, every press has something to change.
      await app.type(SCRUBBER, Key.end);
      await app.run(() => window.untilPainted(true));
    }
    const firstSearch = await app.run(timeSearch, "END-OF-RUN");
    return { open, seeks, firstSearch, laterSearch: await app.run(timeSearch, `${events} end-of-run`) };
  } finally {
    await app.close();
  }
}

/** Presses with the real pointer, since the scrubber captures it. The clock runs in the page. */
async function timePress(app, target, fraction, endsAtEnd) {
  const [x, y] = await app.run(
    (element, fraction, atEnd) => {
      const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve, { capture: true, once: true }));
      window.timed = pressed.then(async () => {
        const start = performance.now();
        await window.untilPainted(atEnd);
        return performance.now() - start;
      });
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + width * fraction, top + height / 2].map(Math.round);
    },
    await app.find(target),
    fraction,
    endsAtEnd,
  );
  await app.xdotool("search", "--onlyvisible", "--name", "^A2A Lens$", "mousemove", "--window", "%1", x, y, "click", 1);
  return app.run(() => window.timed);
}

/** Runs in the page. A position is shown once the conversation ends with the very event that the scrubber is at. */
function installWatch(events) {
  // The final status and the end of the exchange.
  const FRAMES_AFTER_EVENTS = 2;

  function isShown(atEnd) {
    const scrubber = document.querySelector('[aria-label="Position"]');
    const [position, last] = ["now", "max"].map((name) => Number(scrubber?.getAttribute(`aria-value${name}`)));
    if (!position || (position === last) !== atEnd) return false;
    const rows = [...document.querySelectorAll('[aria-label="Conversation"] [data-row]')].slice(-3);
    const numbers = rows.flatMap((row) => row.textContent.match(/(?<=(chunk|status) )\d{7}/g) ?? []);
    const expected = events - Math.max(0, last - FRAMES_AFTER_EVENTS - position);
    return Number(numbers.at(-1) ?? 0) === Math.max(0, expected);
  }

  window.untilPainted = async (atEnd) => {
    while (!isShown(atEnd)) await new Promise(requestAnimationFrame);
    // A task that is queued in a frame's callback runs once that frame is painted.
    await new Promise((painted) => setTimeout(painted));
  };
}

/** Runs in the page. It calls the backend itself, to leave out the search field's wait for more typing. */
async function timeSearch(query) {
  const start = performance.now();
  const { items } = await window.__TAURI_INTERNALS__.invoke("recordings", { query, window: { first: 0, count: 50 } });
  if (!items[0]?.hit) throw new Error(`The search did not find ${query}`);
  return performance.now() - start;
}
