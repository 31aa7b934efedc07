// What the app costs beside an empty Tauri window: the time to launch, memory, and CPU at rest.

import { setTimeout as sleep } from "node:timers/promises";
import { labelled, openWindow } from "../support/window.mjs";
import { MESSAGE } from "../support/workbench.mjs";
import { EVENTS, repeat, scaledCount, using } from "./measure.mjs";
import { record } from "./programs.mjs";
import { addsAtMost, atMostTimes, count, megabytes, percent, printRow } from "./report.mjs";
import { idleCpu, pss } from "./usage.mjs";
import { restartWith, timeSend, withEmptyWindow, withWindow } from "./windows.mjs";

/** Runs in the page. Usable is an address field, and the recordings listed in the sidebar. */
async function usableAt(address) {
  const isListed = () => [...document.querySelectorAll(".sidebar button")].some((b) => b.textContent.includes("hello"));
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(address) || !isListed());
  await new Promise((painted) => setTimeout(painted));
  return Date.now();
}

/** As the app draws on a machine with no graphics device, where an empty window would emulate one. */
const IN_SOFTWARE = { env: { WEBKIT_DISABLE_COMPOSITING_MODE: "1" } };
const EMPTY_IN_SOFTWARE = "empty window, drawing in software";

/** The driver would look for the address field only every 50 ms; `usableAt` looks in every frame. */
const UNAWAITED = { ready: "html" };

/** The first launch in new folders fills the webview's caches, so both windows are timed on later ones. */
async function timeLaunches(app, args, ...watcher) {
  const { time } = await repeat(async () => {
    await app.restart(args);
    return { time: (await app.run(...watcher)) - app.launched.at };
  });
  return time;
}

async function launch(url) {
  const [file, copies] = [await record(url, "hello"), scaledCount(1000)];
  const timeEmpty = async (app) => timeLaunches(app, [await app.run(() => location.href)], () => window.paintedAt);
  const [empty, inSoftware] = [await withEmptyWindow(timeEmpty), await withEmptyWindow(timeEmpty, IN_SOFTWARE)];
  const time = await using(openWindow({ program: UNAWAITED }), async (app) => {
    await restartWith(app, file, copies);
    return timeLaunches(app, [], usableAt, labelled("Agent address"));
  });
  const work = `Launch to usable, with ${count(copies)} recordings`;
  printRow(work, time, { beside: ["empty window", empty], target: atMostTimes(1.5) });
  printRow(work, time, { beside: [EMPTY_IN_SOFTWARE, inSoftware] });
}

/** The webview goes on working for some seconds after the last change on screen. */
const REST_MS = 6000;

async function atRest(app) {
  await sleep(REST_MS);
  return { cpu: await idleCpu(app), memory: pss(app) };
}

async function measureApp(app, text) {
  await app.find(MESSAGE);
  const idle = await atRest(app);
  await timeSend(app, text);
  // A blinking caret is the one thing that an idle window draws, so it is counted apart.
  await app.run(() => document.activeElement.blur());
  const loaded = await atRest(app);
  return { idle: idle.memory, caretCpu: idle.cpu, loaded: loaded.memory, loadedCpu: loaded.cpu };
}

async function memory(url) {
  const text = `chunks ${EVENTS}`;
  const { memory: empty, cpu: emptyCpu } = await withEmptyWindow(atRest);
  const { memory: inSoftware } = await withEmptyWindow(atRest, IN_SOFTWARE);
  const { idle, loaded, caretCpu, loadedCpu } = await repeat(() => withWindow([url], (app) => measureApp(app, text)));
  printRow("PSS, idle", idle, { format: megabytes, beside: ["empty window", empty], target: atMostTimes(1.25) });
  printRow("PSS, idle", idle, { format: megabytes, beside: [EMPTY_IN_SOFTWARE, inSoftware] });
  printRow(`PSS, after \`${text}\``, loaded, { format: megabytes, beside: ["idle", idle], target: addsAtMost(100) });
  const cpu = { format: percent, beside: ["empty window", emptyCpu], target: addsAtMost(1) };
  printRow("CPU of one core, idle with the caret in a field", caretCpu, cpu);
  printRow(`CPU of one core, idle after \`${text}\`, with no caret`, loadedCpu, cpu);
}

export const footprint = { title: "Launch, memory and idle CPU", jobs: { launch, "memory idle": memory } };
