// Running a recording again, and comparing two.

import assert from "node:assert/strict";
import { test } from "node:test";
import { json, lens, newRecording, scratchFile, texts } from "../support/cli.mjs";
import { artifact, chunk, progress, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { converse, differences, rerun, SAID, startAgents } from "./replay/conversations.mjs";

const agents = await startAgents();

for (const flags of [[], ["--stream"]]) {
  test(`a rerun on another SDK, version and binding has no differences ${flags}`, async () => {
    const original = await converse(agents["python-1.0"].url, SAID, flags);
    for (const [name, ...via] of [
      ["python-1.0"],
      ["js-1.0-compat", "--a2a-version", "0.3", "--transport", "grpc"],
      ["python-0.3", "--transport", "rest"],
      ["python-0.1"],
    ]) {
      const again = await rerun(original, agents[name].url, ...via);
      assert.deepEqual(await differences(original, again), [], name);
      const [before, after] = await Promise.all(
        [original, again].map(async (file) => (await json("show", file)).tasks),
      );
      assert.notEqual(after[0].id, before[0].id);
      assert.ok(new Set(after.map(({ contextId }) => contextId).filter(Boolean)).size <= 1);
    }
  });
}

test("the way of delivery is no difference", async () => {
  const { url } = agents["python-1.0"];
  const [streamed, ...others] = await Promise.all(
    [["--stream"], [], ["--poll"], ["--push"]].map((flags) => converse(url, [...SAID, "slow 1"], flags)),
  );
  for (const other of others) assert.deepEqual(await differences(streamed, other), []);
});

test("a task that was canceled is canceled again", async () => {
  const { url } = agents["python-1.0"];
  const original = newRecording();
  const { task } = await json("send", "-a", url, "--text", "slow 30", "--async", "--record", original);
  await json("task", "cancel", task.id, "-a", url, "--record", original);
  assert.equal((await json("show", await rerun(original, url))).tasks[0].state, "canceled");
});

const withParts = (...parts) => artifact("a2", parts, "extra");
const saying = (text) => progress({ text });
const DATA = { data: { growth: 0.18, rows: [1, 2] } };
const FILE = { raw: "YWJj", filename: "a.txt" };
const BASE = [saying("Thinking"), chunk("Revenue grew 18% here."), withParts(DATA, FILE), status("COMPLETED")];

for (const [name, events, expected] of [
  [
    "chunk boundaries, tokens and the order of members",
    [
      saying("Think"),
      saying("ing"),
      chunk("Revenue gr", {}, "x"),
      chunk("ew 18% here.", { append: true }, "x"),
      withParts({ data: { rows: [1, 2], growth: 0.18 } }, FILE),
      BASE[3],
    ],
    [],
  ],
  [
    "a word",
    BASE.with(1, chunk("Revenue fell 18% here.")),
    [["Artifact 1", "Revenue grew 18% here.", "Revenue fell 18% here."]],
  ],
  [
    "a value",
    BASE.with(2, withParts({ data: { growth: 0.18, rows: [1, 3, 4] } }, FILE)),
    [
      ["Artifact extra, part 1, at $.rows[1]", "2", "3"],
      ["Artifact extra, part 1, at $.rows[2]", null, "4"],
    ],
  ],
  ["the outcome", BASE.with(3, status("FAILED")), [["States", "working → completed", "working → failed"]]],
  ["a message", BASE.with(0, saying("Guessing")), [["Message 2, from the agent", "Thinking", "Guessing"]]],
  [
    "a file's bytes",
    BASE.with(2, withParts(DATA, { ...FILE, raw: "YWJk" })),
    [
      [
        "Artifact extra, part 2",
        "a.txt · text/plain · 3 bytes · SHA-256 ba7816bf8f01cfea",
        "a.txt · text/plain · 3 bytes · SHA-256 a52d159f262b2c6d",
      ],
    ],
  ],
]) {
  test(`diff, when only ${name} changed`, async (t) => {
    const record = async (events) =>
      converse((await scriptedAgent(t, (call) => call.stream(...events))).url, ["hi"], ["--stream"]);
    assert.deepEqual(await differences(await record(BASE), await record(events)), expected);
  });
}

test("diff finds a task that only one side has, and a message that was refused", async (t) => {
  const answering = await scriptedAgent(t, (call) =>
    call.result({ task: { ...task("COMPLETED"), id: `t${answering.calls.length}` } }),
  );
  const [one, two] = [await converse(answering.url, ["b"]), await converse(answering.url, ["a", "b"])];
  assert.deepEqual(await differences(one, two), [["Task", null, "a"]]);
  const refusing = await scriptedAgent(t, (call) => call.error(-32005));
  assert.deepEqual((await differences(one, await rerun(one, refusing.url))).at(-1), ["Failure", null, "Error -32005"]);
});

test("diff tells a file that it cannot read from a difference", async () => {
  const good = await converse(agents["python-1.0"].url, ["echo one"]);
  for (const bad of [scratchFile("foreign.a2alens", "not a recording"), newRecording()]) {
    for (const pair of [
      [good, bad],
      [bad, good],
    ]) {
      const { code, stdout, stderr } = await lens("diff", pair);
      assert.deepEqual([code, stdout, stderr.includes(bad)], [2, "", true]);
    }
  }
});

test("rerun refuses to mix two runs, or to guess among agents", async () => {
  const file = await converse(agents["python-1.0"].url, ["echo one"]);
  const { url } = agents["python-0.3"];
  assert.equal((await lens("rerun", file, "-a", url, "--record", file)).code, 2);
  await json("send", "-a", url, "--text", "echo two", "--record", file);
  assert.match((await lens("rerun", file, "-a", url, "--record", newRecording())).stderr, /Python, 1\.0.*Python, 0\.3/);
  const { messages } = await json("show", await rerun(file, url, "--from", "Reference agent (Python, 0.3)"));
  assert.deepEqual(
    messages.flatMap(({ parts }) => texts(parts)),
    ["echo two"],
  );
});
