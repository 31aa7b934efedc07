// What a window's processes use, from Linux's /proc: the app's own, and the webview's web and network processes.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "./measure.mjs";

const TICK_MS = 10;
const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");

function statOf(pid) {
  try {
    // The name before the fields may hold spaces and brackets.
    const fields = read(pid, "stat").split(") ").at(-1).split(" ").map(Number);
    return { pid: Number(pid), parent: fields[1], ticks: fields[11] + fields[12] };
  } catch {
    // It has ended since it was listed.
    return [];
  }
}

/** Everything below the driver, and so neither the driver nor the X server. */
function processesOf(app) {
  const all = readdirSync("/proc").filter(Number).flatMap(statOf);
  const below = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  const found = below(app.launched.byPid);
  if (found.length < 2) throw new Error("The window's processes were not found");
  return found;
}

function megabytesOf(app, file, field) {
  const kibibytes = ({ pid }) => Number(read(pid, file).match(`\n${field}:\\s+(\\d+)`)?.[1] ?? 0);
  return (sum(processesOf(app).map(kibibytes)) * 1024) / 1e6;
}

export const pss = (app) => megabytesOf(app, "smaps_rollup", "Pss");

/** The sum of each process's own peak of resident memory. */
export const peakMemory = (app) => megabytesOf(app, "status", "VmHWM");

/** The share of one core that the window uses while it is left alone, in percent. */
export async function idleCpu(app) {
  const WATCHED_MS = 2000;
  const ticks = () => sum(processesOf(app).map((each) => each.ticks));
  const before = ticks();
  await sleep(WATCHED_MS);
  return ((ticks() - before) * TICK_MS * 100) / WATCHED_MS;
}
