// What the benchmark's tables share.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { PATIENCE_MS } from "../support/wait.mjs";

export const RUNS = Number(process.env.BENCH_RUNS ?? 5);

/** Long enough for the window's work of starting up to be over, so that it is not counted. */
export const SETTLE_MS = 1000;

export async function timeProgram(program, args) {
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "inherit"], timeout: PATIENCE_MS });
  const [code, signal] = await once(child, "exit");
  if (code !== 0) throw new Error(`${program} ended with ${signal ?? code}`);
  return performance.now() - start;
}

/** By nearest rank. */
export const percentile = (times, percent) =>
  times.toSorted((a, b) => a - b)[Math.ceil((times.length * percent) / 100) - 1];

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const millis = (time) => `${Math.round(time).toLocaleString("en")} ms`;
