// Background programs and the loopback ports that they listen on.

import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { waitFor } from "./wait.mjs";

const KEPT_OUTPUT = 8000;
const running = new Set();

process.on("exit", () => {
  for (const child of running) signalGroup(child, "SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/**
 * Starts a program as the leader of a process group, so that stopping it also stops whatever it started.
 * It is stopped at the latest when this process exits.
 */
export function startProcess(program, args, env = {}) {
  const child = spawn(program, args, { detached: true, env: { ...process.env, ...env }, stdio: "pipe" });
  running.add(child);
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output = (output + chunk).slice(-KEPT_OUTPUT);
    });
  }

  return {
    pid: child.pid,
    output: () => output,

    /** Waits for `probe` as `waitFor` does, but fails at once, with the program's output, if it exits. */
    async ready(probe) {
      const ended = () => child.exitCode !== null || child.signalCode !== null;
      const found = await waitFor(`${program} to start`, () => ended() || probe());
      if (ended()) throw new Error(`${program} exited as it started:\n${output}`);
      return found;
    },

    async stop(signal = "SIGKILL") {
      if (running.delete(child)) signalGroup(child, signal);
      await exited;
    },
  };
}

function signalGroup(child, signal) {
  try {
    process.kill(-child.pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A free loopback port whose successor is free too, as the reference agents take both. */
export function freePort() {
  return waitFor("a free port", async () => {
    // Below the range from which Linux numbers outgoing connections, one of which could take it in the meantime.
    const port = 2 * randomInt(10_000, 16_000);
    await tryListening(port);
    await tryListening(port + 1);
    return port;
  });
}

async function tryListening(port) {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  await once(server.close(), "close");
}

export async function answers(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(5000) });
  await response.arrayBuffer();
  return response.ok;
}
