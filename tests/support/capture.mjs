// Taps, teams of agents, and a look inside a recording that goes round the program under test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { startReferenceAgent } from "./agents.mjs";
import { json, newRecording, startListener, stdoutOf, texts } from "./cli.mjs";

/** Three agents with a name each. The first two can delegate. */
export const CHAIN = ["python-1.0", "python-1.0-compat", "js-1.0"];
export const CHAIN_NAMES = ["Python, 1.0", "Python, 1.0 and 0.3", "JavaScript, 1.0"].map(
  (kind) => `Reference agent (${kind})`,
);

/** Resolves to the agents of `CHAIN`, as a list that can `stop`. */
export async function startChain() {
  const agents = await Promise.all(CHAIN.map((name) => startReferenceAgent(name)));
  return Object.assign(agents, { stop: () => Promise.all(agents.map((agent) => agent.stop())) });
}

/** Plays the demo team's two turns, and resolves to their recording. `flags` are for the second. */
export async function recordDemoTeam(t, ...flags) {
  const file = newRecording();
  const { url, finish } = await startListener(t, "demo-server", "--record", file);
  const { task } = await json("send", "-a", url, "--text", "Write the Q3 market report");
  await stdoutOf("send", "-a", url, "--text", "Europe", "--task-id", task.id, flags);
  await finish();
  return file;
}

/** `shown()` stops the tap, and resolves to what `show` says of its recording. */
export async function startTap(t, upstream, file = newRecording(), ...flags) {
  const tap = await startListener(t, "tap", "--upstream", upstream, "--record", file, flags);
  return { ...tap, file, shown: () => tap.finish().then(() => json("show", file)) };
}

/** Has the first agent pass the command along the others. */
export function sendAlong([first, ...others], command, ...flags) {
  const text = [...others.map(({ url }) => `delegate ${url}`), command].join(" ");
  return json("send", "-a", first.url, "--text", text, "--poll-interval", "100ms", flags);
}

/** Holds that each word was echoed along `CHAIN` once, and that each hop hangs under the task of its own word. */
export function assertChains(shown, words, evidence) {
  const wordOf = (id) => texts(shown.tasks.find((task) => task.id === id)?.artifacts[0].parts ?? [])[0];
  const line = (hop) => [wordOf(hop.taskId), wordOf(hop.fromTaskId), hop.from, hop.to, hop.evidence, hop.guess];
  const expected = (word) => [0, 1].map((at) => [word, word, CHAIN_NAMES[at], CHAIN_NAMES[at + 1], evidence, false]);
  assert.deepEqual(shown.hops.map(line).sort(), words.flatMap(expected).sort());
  assert.deepEqual(shown.agents.map(({ name }) => name).sort(), CHAIN_NAMES.toSorted());
  assert.deepEqual([shown.tasks.length, shown.problems], [3 * words.length, []]);
}

const RUN_SQL = `import json, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as file: print(json.dumps(file.execute(sys.argv[2]).fetchall()))
file.close()`;

/** Runs one statement on a recording, and returns its rows. */
export const sql = (file, statement) => JSON.parse(execFileSync("python3", ["-c", RUN_SQL, file, statement]));

/** Why each exchange ended, in order. */
export const endings = (file) =>
  sql(file, "SELECT json_extract(head, '$.reason') FROM frames WHERE kind = 'end' ORDER BY position").flat();
