// Serving a recording as the agent that it recorded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BINDINGS, SDK_CLIENTS, talkWithSdkClient } from "../support/agents.mjs";
import { sql } from "../support/capture.mjs";
import { json, jsonLines, lens, printedTaskId, startLens, startListener, texts } from "../support/cli.mjs";
import { scriptedAgent } from "../support/scripted-agent.mjs";
import { converse, differences, rerun, SAID, startAgents } from "./replay/conversations.mjs";

const agents = await startAgents();

for (const [name, flags] of [
  ["python-1.0", ["--stream"]],
  ["python-0.3", []],
  ["js-1.0-compat", ["--poll", "--transport", "grpc"]],
  ["python-0.1", ["--stream"]],
]) {
  test(`the official client completes two turns with a stand-in for ${name} ${flags}`, async (t) => {
    const file = await converse(agents[name].url, SAID, flags);
    const { url } = await startListener(t, "serve", file, "--instant");
    const ids = new Set((await json("show", file)).tasks.map(({ id }) => id));
    for (const mode of ["stream", "block"]) {
      const [asked, answered] = await talkWithSdkClient(url, { mode }, "ask", "Ada");
      assert.deepEqual([asked.state, asked.said], ["TASK_STATE_INPUT_REQUIRED", "What is your name?"]);
      assert.deepEqual(
        [answered.id, answered.state, answered.artifacts],
        [asked.id, "TASK_STATE_COMPLETED", ["Hello, Ada!"]],
      );
      assert.deepEqual([ids.has(asked.id), answered.events > 1], [false, mode === "stream"]);
      ids.add(asked.id);
    }
    const card = await json("card", "get", "-a", url);
    assert.deepEqual(
      [card.name, card.url, card.skills[0].id],
      [(await json("show", file)).agents[0].name, `${url}/`, "echo"],
    );
    for (const version of ["1.0", "0.3"]) {
      const again = await rerun(file, url, "--a2a-version", version);
      assert.deepEqual((await json("show", again)).findings, []);
      // The link still leads to the agent that was recorded, which is not the stand-in.
      assert.deepEqual(
        (await differences(file, again)).map(([what]) => what),
        ["Artifact report, part 5"],
      );
    }
  });
}

for (const binding of Object.keys(BINDINGS)) {
  test(`a stand-in answers the official clients as its agent does, on ${binding}`, async (t) => {
    const agent = agents["python-1.0"];
    const standIn = await startListener(t, "serve", await converse(agent.url, SAID, ["--stream"]), "--instant");
    for (const [sdk, mode] of Object.keys(SDK_CLIENTS).flatMap((sdk) =>
      ["stream", "block"].map((mode) => [sdk, mode]),
    )) {
      const talk = async ({ url }) =>
        (await talkWithSdkClient(url, { sdk, binding, mode }, ...SAID, "get missing")).map(
          ({ id, events, ...turn }) => turn,
        );
      const [played, real] = await Promise.all([talk(standIn), talk(agent)]);
      assert.deepEqual(played, real, `${sdk}, ${mode}`);
      assert.deepEqual(played[1].artifacts, ["Hello, Ada!"]);
    }
  });
}

test("a stand-in refuses what was not recorded, and plays a bare message, an error and repeats", async (t) => {
  const replies = [
    { message: { messageId: "m", role: "ROLE_AGENT", parts: [{ text: "one" }] } },
    null,
    { message: { messageId: "n", role: "ROLE_AGENT", parts: [{ text: "two" }] } },
  ];
  const agent = await scriptedAgent(t, (call) =>
    replies[agent.calls.length - 1] ? call.result(replies[agent.calls.length - 1]) : call.error(-32005, "No images"),
  );
  const { url } = await startListener(t, "serve", await converse(agent.url, ["count", "picture", "count"]));
  const send = async (text) => JSON.parse((await lens("send", "-a", url, "--text", text, "-o", "json")).stdout);
  for (const expected of ["one", "two", "one"])
    assert.deepEqual(texts((await send(" count\n")).message.parts), [expected]);
  assert.match((await send("picture")).error.message, /-32005\): No images$/);
  const { error } = await send("something else");
  assert.equal(error.code, "UnsupportedOperationError");
  assert.match(error.message, /matches no recorded turn.*"count", "picture"/);
});

test("a stand-in keeps the recorded pace and chunks, and its task can be canceled meanwhile", async (t) => {
  const file = await converse(agents["python-1.0"].url, ["stream 3", "echo late"], ["--stream"]);
  // The last answer now took an hour.
  const lastChunk = "SELECT max(position) FROM frames WHERE instr(bytes, CAST('artifactUpdate' AS BLOB))";
  sql(file, `UPDATE frames SET time = time + 3600000000 WHERE position >= (${lastChunk})`);
  const { url } = await startListener(t, "serve", file);
  const events = await jsonLines("send", "-a", url, "--text", "stream 3", "--stream");
  assert.deepEqual(
    events.flatMap(({ artifactUpdate }) => texts(artifactUpdate?.artifact.parts ?? [])),
    ["0 ", "1 ", "2 "],
  );
  const waiting = startLens("send", "-a", url, "--text", "echo late", "--stream");
  const id = await printedTaskId(waiting);
  assert.equal((await json("task", "cancel", id, "-a", url)).status.state, "TASK_STATE_CANCELED");
  const { stdout } = await waiting.done;
  assert.match(stdout, /^State: canceled$/m);
  assert.doesNotMatch(stdout, /^Artifact:/m);
});
