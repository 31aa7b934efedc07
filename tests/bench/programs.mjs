// The command line and its peers, and the folder that they write in.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { promisify } from "node:util";
import { installedProgram } from "../support/agents.mjs";
import { cliBinary } from "../support/binaries.mjs";
import { fenced } from "../support/fence.mjs";
import { answers, freePort, startProcess } from "../support/processes.mjs";
import { PATIENCE_MS } from "../support/wait.mjs";
import { callBody, HEADERS } from "./caller.mjs";

const scratch = mkdtempSync(join(tmpdir(), "a2a-lens-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newPath = (ending = "a2alens") => join(scratch, `${randomUUID()}.${ending}`);

export function emptyScratch() {
  rmSync(scratch, { recursive: true });
  mkdirSync(scratch);
}

// Handler keeps its sessions and its log in the user's folders.
const FOLDERS = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "A2A_LENS_HOME"];
const env = { ...process.env, ...fenced, ...Object.fromEntries(FOLDERS.map((name) => [name, join(scratch, "home")])) };

/** From its start to its exit, with its output thrown away. */
async function timeProgram(program, args) {
  const start = performance.now();
  const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"], timeout: PATIENCE_MS });
  const [[code, signal], stderr] = await Promise.all([once(child, "exit"), readText(child.stderr)]);
  if (code !== 0) throw new Error(`${basename(program)} ended with ${signal ?? code}: ${stderr.slice(-500)}`);
  return performance.now() - start;
}

export const timeLens = (...args) => timeProgram(cliBinary, args.flat());

/** Also resolves to the `peak` of its resident memory, in MB. */
export async function weighLens(...args) {
  const report = newPath("txt");
  const time = await timeProgram("time", ["--format=%M", `--output=${report}`, cliBinary, ...args.flat()]);
  return { time, peak: (Number(readFileSync(report, "utf8")) * 1024) / 1e6 };
}

export async function lensOutput(...args) {
  return (await promisify(execFile)(cliBinary, args, { env, timeout: PATIENCE_MS, maxBuffer: Infinity })).stdout;
}

export const shown = async (file) => JSON.parse(await lensOutput("show", file, "-o", "json"));

export const sendArgs = (url, text, file = newPath()) => [
  "send",
  "-a",
  url,
  "--text",
  text,
  "--stream",
  "--record",
  file,
];

export async function record(url, text) {
  const file = newPath();
  await timeLens(sendArgs(url, text, file));
  return file;
}

/** Fails unless the recording has `tasks` tasks, each with chunks 1 to `events` in order. Resolves to their number. */
export async function countChunks(file, events, tasks = 1) {
  const { tasks: recorded, problems } = await shown(file);
  // A stream that was cut is made whole by getting its task, which would hide the events that were lost.
  assert.equal(problems.length, 0, `The recording has a problem: ${JSON.stringify(problems[0])}`);
  assert.equal(recorded.length, tasks, `${recorded.length} of ${tasks} tasks were recorded`);
  for (const { artifacts } of recorded) {
    const text = artifacts.flatMap(({ parts }) => parts.map((part) => part.text)).join("");
    const numbers = text.match(/\d{7}/g) ?? [];
    const isWhole = numbers.length === events && numbers.every((number, index) => Number(number) === index + 1);
    assert.ok(isWhole, `Chunks were dropped or are out of order: ${numbers.length} of ${events} were recorded`);
  }
  return events * tasks;
}

export function timeCurl(url, text) {
  const headers = Object.entries(HEADERS).flatMap((header) => ["--header", header.join(": ")]);
  return timeProgram("curl", ["--silent", "--show-error", "--fail", ...headers, "--data", callBody(text), url]);
}

export async function timeHandler(url, text) {
  const send = (text) =>
    timeProgram(installedProgram("python-handler", "handler"), [
      "message",
      "send",
      "--url",
      url,
      "--text",
      text,
      "--stream",
    ]);
  // It is timed only once, which must not be the time when Python's files are read from the disk.
  await send("hello");
  return send(text);
}

/** A command that listens, such as `tap`. Closing it lets it finish its recording. */
export async function startLens(...args) {
  const server = startProcess(cliBinary, [...args, "--port", "0"], env);
  const url = await server.ready(() => server.output().match(/^Listening: (.+)\n/m)?.[1]);
  return { url, close: () => server.stop("SIGTERM") };
}

export const startTap = (upstream, file = newPath()) => startLens("tap", "--upstream", upstream, "--record", file);

/** A reverse proxy that writes every flow to a file, and prints nothing. */
export async function startMitmproxy(upstream) {
  const address = `127.0.0.1:${await freePort()}`;
  const args = ["--quiet", "--mode", `reverse:${upstream}@${address}`, "-w", newPath("flows")];
  const proxy = startProcess(installedProgram("python-mitmproxy", "mitmdump"), args, env);
  await proxy.ready(() => answers(`http://${address}/.well-known/agent-card.json`));
  return { url: `http://${address}`, close: () => proxy.stop() };
}
