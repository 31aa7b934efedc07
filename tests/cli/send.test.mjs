// What `send` makes of its flags, and what it prints.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startLoadAgent } from "../support/agents.mjs";
import { json, jsonLines, lens, recorded, scratch, scratchFile } from "../support/cli.mjs";
import { completed, scriptedAgent, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";

test("parts are sent in the order given, text as typed and numbers whole", async (t) => {
  const agent = await scriptedAgent(t, completed);
  const [typed, data] = ["  - two\r\n\tlines 🌷 ", '{"id": 12345678901234567890123, "price": 1.10}'];
  const file = scratchFile("notes", "abc");
  const parts = [
    "--data",
    scratchFile("data.json", `\ufeff${data}\r\n`),
    "--text",
    typed,
    "--file",
    file,
    "--media-type",
    "text/x-notes",
  ];
  const { file: recording } = await recorded("send", "-a", agent.url, parts);
  const [{ params, body }] = agent.calls;
  assert.deepEqual(params.message.parts.slice(1), [
    { text: typed },
    { raw: "YWJj", filename: "notes", mediaType: "text/x-notes" },
  ]);
  assert.ok(body.includes(data));
  assert.ok((await lens("show", recording, "-o", "json")).stdout.includes(data));
});

for (const [flags, cause] of [
  [[], /message is empty/],
  [["--media-type", "text/plain", "--text", "x"], /no part to describe/],
  [["--text", "x", "--metadata", "[1]"], /not a JSON object/],
  [["--file", join(scratch, "missing.png")], /missing\.png: No such file/],
  [["--data", scratchFile("bad.json", "{\n'a': 1}")], /line 2/],
  [["--text", "x", "--svc-param", "no colon"], /cannot be sent as a header/],
  [["--text", "x", "--a2a-version", "0.3", "--tenant", "acme"], /no tenants/],
  [["--text", "x", "--a2a-version", "0.1", "--reference-task", "t0"], /cannot refer/],
  [["--text", "x", "--stream", "--async"], /cannot be used with/],
]) {
  test(`a usage error sends nothing: ${cause}`, async (t) => {
    const agent = await scriptedAgent(t, completed);
    const { code, stdout } = await lens("send", "-a", agent.url, "-o", "json", flags);
    const { error } = JSON.parse(stdout);
    assert.deepEqual([code, error.code, agent.calls], [2, "A2ACLI_ERR_USAGE", []]);
    assert.match(error.message, cause);
  });
}

test("a failed task exits 0, and a 1.0 reply is printed with the fields that we do not know", async (t) => {
  const failed = { task: { ...task("FAILED", "x"), generation: "7" } };
  assert.deepEqual(
    await json("send", "-a", (await scriptedAgent(t, (call) => call.result(failed))).url, "--text", "x"),
    failed,
  );
});

test("a stream is one line of 1.0 JSON for each event, whatever was spoken", async (t) => {
  const load = await during(t, startLoadAgent("0.3"));
  const events = await jsonLines("send", "-a", load.url, "--text", "chunks 5000", "--stream");
  assert.equal(events.length, 5003);
  assert.match(events.at(-2).artifactUpdate.artifact.parts[0].text, /END-OF-RUN/);
  assert.equal(events.at(-1).statusUpdate.status.state, "TASK_STATE_COMPLETED");
});
