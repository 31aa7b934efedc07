// The scripted team behind `demo-server`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recordDemoTeam } from "../support/capture.mjs";
import { exported, json, recorded, rules, startListener } from "../support/cli.mjs";
import { readSpans } from "../support/otlp.mjs";

test("the demo asks a question, then reports, in both of its versions", async (t) => {
  const { url, finish } = await startListener(t, "demo-server");
  for (const flags of [
    ["--a2a-version", "1.0", "--stream"],
    ["--a2a-version", "0.3"],
  ]) {
    const [asked] = (await recorded("send", "-a", url, "--text", "Write the report", flags)).shown.tasks;
    assert.equal(asked.state, "input-required");
    const { shown } = await recorded("send", "-a", url, "--text", "Europe", "--task-id", asked.id, flags);
    const [text, ...rest] = shown.tasks[0].artifacts[0].parts;
    assert.match(text.text, /^## Europe.*\| Poland \| 16% \|/s);
    assert.deepEqual(
      rest.map(({ filename }) => filename),
      ["chart.png", "report.pdf", undefined, "sales.csv"],
    );
    assert.deepEqual(shown.findings, []);
  }
  const { task: started } = await json("send", "-a", url, "--text", "Europe", "--async");
  assert.equal((await json("task", "cancel", started.id, "-a", url)).status.state, "TASK_STATE_CANCELED");
  assert.equal((await fetch(url, { method: "POST", headers: { origin: "https://page.example" } })).status, 403);
  await finish();
});

test("the demo team asks, works side by side, fails once and tries again, with no fault found", async (t) => {
  const file = await recordDemoTeam(t, "--stream");
  const shown = await json("show", file);
  const stateOf = (id) => shown.tasks.find((task) => task.id === id).state;
  assert.deepEqual([shown.agents.length, shown.tasks.length, rules(shown), shown.problems], [4, 5, [], []]);
  assert.deepEqual(shown.tasks[0].states.slice(-3), ["input-required", "working", "completed"]);
  assert.deepEqual(
    shown.hops.map((hop) => [hop.from, hop.to, stateOf(hop.taskId), hop.fromTaskId, hop.evidence, hop.guess]),
    [
      ["Researcher", "completed"],
      ["Chart Maker", "failed"],
      ["Chart Maker", "completed"],
      ["Reviewer", "completed"],
    ].map((callee) => ["Market Analyst", ...callee, shown.tasks[0].id, "trace", false]),
  );
  const calls = shown.exchanges.filter(({ operation }) => operation !== "card");
  assert.deepEqual([...new Set(calls.map(({ binding }) => binding))].sort(), ["grpc", "jsonrpc", "rest"]);
  assert.ok(new Set(calls.map(({ version }) => version)).size > 1);
  const [research, chart] = readSpans(await exported(file, "otlp")).filter(
    ({ parent, service }) => parent && service !== "Market Analyst",
  );
  assert.ok(chart.start < research.end, "the first two colleagues work at the same time");
});
