// Real agents on free loopback ports. Each function resolves to `{ url, port, stop }` once the agent answers.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./binaries.mjs";
import { answers, freePort, startProcess } from "./processes.mjs";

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
