// Running a recording again, comparing two, and serving one as a stand-in agent.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BINDINGS, SDK_CLIENTS, startReferenceAgent, talkWithSdkClient } from "../support/agents.mjs";
import { json, jsonLines, lens, newRecording, recorded, scratchFile, startListener, texts } from "../support/cli.mjs";
import { artifact, chunk, progress, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

const agents = {};
before(async () => {
  for (const name of ["python-1.0", "js-1.0-compat", "python-0.3", "python-0.1"])
    agents[name] = await startReferenceAgent(name);
});
after(() => Promise.all(Object.values(agents).map((agent) => agent.stop())));

/** Records a conversation. A text answers the task that waits, or else follows up in the last one's context. */
async function converse(url, said, flags = []) {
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

async function differences(a, b) {
  const { code, stdout, stderr } = await lens("diff", a, b, "-o", "json");
  const found = JSON.parse(stdout).differences;
  assert.equal(code, found.length > 0 ? 1 : 0, stderr);
  return found.map(({ what, a, b }) => [what, a, b]);
}

async function rerun(file, url, ...flags) {
  const again = newRecording();
  await json("rerun", file, "-a", url, "--record", again, flags);
  return again;
}

const SAID = ["ask", "Ada", "report", "stream 3", "fail"];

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
      assert.equal(new Set(after.map(({ contextId }) => contextId).filter(Boolean)).size <= 1, true);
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
  const { url } = await startListener(
    t,
    "serve",
    await converse(agents["python-1.0"].url, ["stream 3", "slow 3"], ["--stream"]),
  );
  const events = await jsonLines("send", "-a", url, "--text", "stream 3", "--stream");
  assert.deepEqual(
    events.flatMap(({ artifactUpdate }) => texts(artifactUpdate?.artifact.parts ?? [])),
    ["0 ", "1 ", "2 "],
  );
  const { code, shown } = await recorded("send", "-a", url, "--text", "slow 3", "--stream", "--timeout", "300ms");
  assert.equal(code, 5);
  assert.equal((await json("task", "cancel", shown.tasks[0].id, "-a", url)).status.state, "TASK_STATE_CANCELED");
});
