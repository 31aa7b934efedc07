// What the tests of running again, comparing and stand-ins share.

import assert from "node:assert/strict";
import { after } from "node:test";
import { startReferenceAgent } from "../../support/agents.mjs";
import { json, lens, newRecording } from "../../support/cli.mjs";

/** One reference agent for each way of speaking, by name, for the length of the test file. */
export async function startAgents() {
  const names = ["python-1.0", "js-1.0-compat", "python-0.3", "python-0.1"];
  const agents = await Promise.all(names.map((name) => startReferenceAgent(name)));
  after(() => Promise.all(agents.map((agent) => agent.stop())));
  return Object.fromEntries(names.map((name, at) => [name, agents[at]]));
}

/** Records a conversation. A text answers the task that waits, or else follows up in the last one's context. */
export async function converse(url, said, flags = []) {
  const file = newRecording();
  let last;
  for (const text of said) {
    const target =
      last?.state === "input-required"
        ? ["--task-id", last.id]
        : last?.contextId
          ? ["--context-id", last.contextId]
          : [];
    await lens("send", "-a", url, "--text", text, "--record", file, target, flags);
    last = (await json("show", file)).tasks.at(-1);
  }
  return file;
}

export async function differences(a, b) {
  const { code, stdout, stderr } = await lens("diff", a, b, "-o", "json");
  const found = JSON.parse(stdout).differences;
  assert.equal(code, found.length > 0 ? 1 : 0, stderr);
  return found.map(({ what, a, b }) => [what, a, b]);
}

export async function rerun(file, url, ...flags) {
  const again = newRecording();
  await json("rerun", file, "-a", url, "--record", again, flags);
  return again;
}

export const SAID = ["ask", "Ada", "report", "stream 3", "fail"];
