// What the app costs beside an empty Tauri window: the time to launch, memory, and CPU at rest.

import { labelled } from "../support/window.mjs";
import { MESSAGE } from "../support/workbench.mjs";
import { EVENTS, repeat, scaledCount } from "./measure.mjs";
import { record } from "./programs.mjs";
import { addsAtMost, atMostTimes, count, megabytes, percent, printRow } from "./report.mjs";
import { idleCpu, pss } from "./usage.mjs";
import { restartWith, settle, timeSend, withEmptyWindow, withWindow } from "./windows.mjs";

/** Runs in the page. Usable is an address field, and the recordings listed in the sidebar. */
async function usableAt(address) {
  const isListed = () => [...document.querySelectorAll(".sidebar button")].some((b) => b.textContent.includes("hello"));
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(address) || !isListed());
  await new Promise((painted) => setTimeout(painted));
  return Date.now();
}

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
  const empty = await withEmptyWindow(async (app) =>
    timeLaunches(app, [await app.run(() => location.href)], () => window.paintedAt),
  );
  const time = await withWindow([], async (app) => {
    await restartWith(app, file, copies);
    return timeLaunches(app, [], usableAt, labelled("Agent address"));
  });
  const work = `Launch to usable, with ${count(copies)} recordings`;
  printRow(work, time, { beside: ["empty window", empty], target: atMostTimes(1.5) });
}

async function atRest(app) {
  await settle(app);
  return { cpu: await idleCpu(app), memory: pss(app) };
}

async function memory(url) {
  const text = `chunks ${EVENTS}`;
  const figures = await repeat(async () => {
    const empty = await withEmptyWindow(atRest);
    const [idle, loaded] = await withWindow([url], async (app) => {
      await app.find(MESSAGE);
      const idle = await atRest(app);
      await timeSend(app, text);
      return [idle, await atRest(app)];
    });
    const named = Object.entries({ empty, idle, loaded });
    return Object.fromEntries(
      named.flatMap(([name, { cpu, memory }]) => [
        [name, memory],
        [`${name}Cpu`, cpu],
      ]),
    );
  });
  const { empty, idle, loaded, emptyCpu, idleCpu, loadedCpu } = figures;
  printRow("PSS, idle", idle, { format: megabytes, beside: ["empty window", empty], target: atMostTimes(1.25) });
  printRow(`PSS, after \`${text}\``, loaded, { format: megabytes, beside: ["idle", idle], target: addsAtMost(100) });
  const cpu = { format: percent, beside: ["empty window", emptyCpu], target: addsAtMost(1) };
  printRow("CPU, idle, of one core", idleCpu, cpu);
  printRow(`CPU, idle after \`${text}\``, loadedCpu, cpu);
}

export const footprint = { title: "Launch, memory and idle CPU", jobs: { launch, "memory idle": memory } };
