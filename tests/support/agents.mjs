// Real agents on free loopback ports. Each function resolves to `{ url, port, stop, finish }` once the agent answers.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { projectRoot } from "./binaries.mjs";
import { fenced } from "./fence.mjs";
import { answers, freePort, startProcess } from "./processes.mjs";
import { PATIENCE_MS } from "./wait.mjs";

const referenceAgents = join(projectRoot, "tests/reference-agents");
const loadAgent = join(projectRoot, "tests/load-agent/load-agent.mjs");

/** `name` is one from tests/reference-agents/README.md, such as "python-1.0". `wrapper` is a command that runs it. */
export function startReferenceAgent(name, wrapper = []) {
  const [program, ...args] = [...wrapper, join(referenceAgents, "run"), name];
  return startAgent("/files/sales.csv", (port) => startProcess(program, [...args, port], fenced));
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
  return { url, port, stop: () => agent.stop(), finish: () => agent.stop("SIGTERM") };
}

export const installed = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "a2a-reference-agents");

/** A program in the environment that `run NAME --install` made. */
export function installedProgram(name, program) {
  return join(installed, name, "venv/bin", program);
}

/** The words that run one of our scripts in such an environment. */
export const pythonScript = (name, script) => [
  installedProgram(name, "python"),
  "-B",
  join(referenceAgents, "python", script),
];

export const SDK_CLIENTS = {
  Python: pythonScript("python-1.0", "client_1_0.py"),
  JavaScript: [process.execPath, join(installed, "js-1.0/client.mjs")],
};

export const BINDINGS = { jsonrpc: "JSONRPC", rest: "HTTP+JSON", grpc: "GRPC" };

/** Resolves to what an official client understood of each turn. `mode` is "stream" or "block". */
export async function talkWithSdkClient(url, { sdk = "Python", binding = "jsonrpc", mode }, ...texts) {
  const [program, ...args] = [...SDK_CLIENTS[sdk], url, BINDINGS[binding], mode, ...texts];
  const options = { env: { ...process.env, ...fenced }, timeout: PATIENCE_MS };
  const { stdout } = await promisify(execFile)(program, args, options);
  return stdout.trimEnd().split("\n").map(JSON.parse);
}
