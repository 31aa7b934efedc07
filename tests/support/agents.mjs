// Real agents on free loopback ports. Each function resolves to `{ url, port, stop }` once the agent answers.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { projectRoot } from "./binaries.mjs";
import { answers, freePort, startProcess } from "./processes.mjs";
import { PATIENCE_MS } from "./wait.mjs";

const referenceAgents = join(projectRoot, "tests/reference-agents");
const loadAgent = join(projectRoot, "tests/load-agent/load-agent.mjs");

/** `name` is one from tests/reference-agents/README.md, such as "python-1.0". */
export function startReferenceAgent(name) {
  return startAgent("/files/sales.csv", (port) => startProcess(join(referenceAgents, "run"), [name, port]));
}

export function startLoadAgent(dialect = "1.0") {
  return startAgent("/.well-known/agent-card.json", (port) =>
    startProcess(process.execPath, [loadAgent, "--port", port, "--dialect", dialect]),
  );
}

/** A file that the reference agents send, such as "chart.png". */
export function referenceAssetPath(name) {
  return join(referenceAgents, "assets", name);
}

export function referenceAsset(name) {
  return readFileSync(referenceAssetPath(name));
}

async function startAgent(readyPath, start) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const agent = start(String(port));
  await agent.ready(() => answers(url + readyPath));
  return { url, port, stop: () => agent.stop() };
}

/** A program in the environment that `run NAME --install` made. */
export function installedProgram(name, program) {
  return join(
    process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
    "a2a-reference-agents",
    name,
    "venv/bin",
    program,
  );
}

/** Resolves to what the official Python client understood of each turn. `mode` is "stream" or "block". */
export async function talkWithSdkClient(url, mode, ...texts) {
  const args = ["-B", join(referenceAgents, "python/client_1_0.py"), url, mode, ...texts];
  const { stdout } = await promisify(execFile)(installedProgram("python-1.0", "python"), args, {
    timeout: PATIENCE_MS,
  });
  return stdout.trimEnd().split("\n").map(JSON.parse);
}
