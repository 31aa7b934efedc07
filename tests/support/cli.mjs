// Runs the real command line, with a home and a scratch folder that last as long as the test file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { cliBinary } from "./binaries.mjs";
import { fenced } from "./fence.mjs";
import { PATIENCE_MS, waitFor } from "./wait.mjs";

export const scratch = mkdtempSync(join(tmpdir(), "a2a-lens-cli-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name, content) {
  const path = join(scratch, name);
  writeFileSync(path, content);
  return path;
}

export const scratchFolder = (name) => mkdtempSync(join(scratch, `${name}-`));

export const newRecording = () => join(scratch, `${randomUUID()}.a2alens`);

export const home = join(scratch, "home");

export const startLens = (...args) => startLensWith({}, ...args);

export const startLensWith = (variables, ...args) => startLensAs(cliBinary, variables, ...args);

/** `done` resolves to `{ code, stdout, stderr }`; `printed()` is the stdout so far. */
export function startLensAs(program, variables, ...args) {
  const env = { ...process.env, ...fenced, A2A_LENS_HOME: home, ...variables };
  const child = spawn(program, args.flat(), { env, timeout: PATIENCE_MS, killSignal: "SIGKILL" });
  let stdout = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    stdout += chunk;
  });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  return { child, printed: () => stdout, done: ended.then(([[code], stderr]) => ({ code, stdout, stderr })) };
}

export const printedTaskId = (command) =>
  waitFor("the task's id", () => command.printed().match(/^Task ID: (.+)\n/)?.[1]);

/** Starts a command that listens, for the length of a test. Resolves to it, with its `url` and `finish()`. */
export const startListener = (t, ...args) => listening(t, startLens(...args, "--port", "0"));

export async function listening(t, server) {
  t.after(() => server.child.kill("SIGKILL"));
  const url = await waitFor("the listener", () => server.printed().match(/^Listening: (.+)\n/)?.[1]);
  const finish = async () => {
    server.child.kill("SIGTERM");
    const { code, stderr } = await server.done;
    assert.equal(code, 0, stderr);
  };
  return { ...server, url, finish };
}

export const lens = (...args) => startLens(...args).done;

/** What a command prints, which must succeed. */
export async function stdoutOf(...args) {
  const { code, stdout, stderr } = await lens(...args);
  assert.equal(code, 0, stderr);
  return stdout;
}

export const json = async (...args) => JSON.parse(await stdoutOf(...args, "-o", "json"));

export const jsonLines = async (...args) =>
  (await stdoutOf(...args, "-o", "json")).trimEnd().split("\n").map(JSON.parse);

export const exported = (file, format, ...flags) => stdoutOf("export", file, "--format", format, "--out", "-", flags);

/** Imports one path or several into a new recording. */
export async function imported(paths, ...flags) {
  const file = newRecording();
  return { report: await json("import", paths, "--record", file, flags), shown: await json("show", file), file };
}

/** Runs a command that talks to an agent, and adds what `show` says of its recording as `shown`. */
export async function recorded(...args) {
  const file = newRecording();
  const result = await lens(...args, "--record", file);
  return { ...result, file, shown: await json("show", file) };
}

export const operations = (shown) =>
  shown.exchanges.map(({ operation }) => operation).filter((name) => name !== "card");
export const rules = (shown) => shown.findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);
export const texts = (parts) => parts.map((part) => part.text);

/** The first task's state, and then its texts. */
export const answerOf = ({ tasks: [task] }) => [task.state, ...task.artifacts.flatMap(({ parts }) => texts(parts))];
