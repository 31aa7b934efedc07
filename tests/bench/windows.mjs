// The app's window and the empty one, and the timing of what a person does in them.

import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { emptyWindowBinary } from "../support/binaries.mjs";
import { labelled, openWindow } from "../support/window.mjs";
import { MESSAGE } from "../support/workbench.mjs";
import { using } from "./measure.mjs";
import { installWatchers } from "./watchers.mjs";

export const LAST_TEXT = ["last text on screen"];
export const SEND = `${labelled("Send")}:enabled`;
export const THE_WINDOW = ["search", "--onlyvisible", "--name", "^A2A Lens$"];

/** Waits for the window's work of starting up to be over, so that it is not counted, and readies the watchers. */
export async function settle(app) {
  await app.run(installWatchers);
  await sleep(1000);
}

export const withWindow = (args, use) => using(openWindow({ args }), use);

const EMPTY_PAGE = `<!doctype html><p id="empty">Empty</p><script>
  window.paintedAt = new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(Date.now()))));
</script>`;

/** Its page notes when it was first painted, and can load `png` from /image.png. */
export async function withEmptyWindow(use, { png, env } = {}) {
  const server = createServer(({ url }, response) => {
    const [type, body] = url === "/image.png" ? ["image/png", png] : ["text/html", EMPTY_PAGE];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = [`http://127.0.0.1:${server.address().port}/`];
  const program = { binary: emptyWindowBinary, ready: "#empty" };
  return using(openWindow({ args, program, env }), use).finally(() => server.close());
}

/** Puts copies of a recording in the library, and starts the app again. */
export async function restartWith(app, file, copies = 1) {
  for (let nth = 0; nth < copies; nth++) cpSync(file, join(app.home, "recordings", `bench-${nth}.a2alens`));
  await app.restart();
}

/** The one recording that the window has made. */
export function recordingOf(app) {
  const folder = join(app.home, "recordings");
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".a2alens")),
  );
}

// These resolve to the `time` until a goal of watchers.mjs is painted, and the `longestGap` between frames.

export async function timeClick(app, target, goal) {
  return app.run((element, goal) => window.bench.until(goal, () => element.click()), await app.find(target), goal);
}

export async function timeSend(app, text, goal = LAST_TEXT) {
  await app.fill(MESSAGE, text);
  await settle(app);
  return timeClick(app, SEND, goal);
}

/** Opens the recording that has these words in its title. */
export async function timeOpen(app, title, goal) {
  const entry = `//*[contains(@class, "sidebar")]//button[contains(., "${title}")]`;
  await app.find(entry);
  await settle(app);
  return timeClick(app, entry, goal);
}

export async function timePaste(app, field, text, goal) {
  return app.run(
    (field, text, goal) => {
      field.focus();
      field.select();
      return window.bench.until(goal, () => document.execCommand("insertText", false, text));
    },
    await app.find(field),
    text,
    goal,
  );
}

/** Presses at a fraction of the target's width with the real pointer, which the scrubber has to capture. */
export async function timePress(app, target, fraction, goal) {
  const [x, y] = await app.run(
    (element, fraction, goal) => {
      const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve, { capture: true, once: true }));
      window.timed = pressed.then(() => window.bench.until(goal));
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + width * fraction, top + height / 2].map(Math.round);
    },
    await app.find(target),
    fraction,
    goal,
  );
  await app.xdotool(...THE_WINDOW, "mousemove", "--window", "%1", x, y, "click", 1);
  return app.run(() => window.timed);
}
