// The commands' own promises: their flags and output, their recordings, and what they keep secret.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { startLoadAgent } from "../support/agents.mjs";
import { projectRoot } from "../support/binaries.mjs";
import {
  json,
  jsonLines,
  lens,
  newRecording,
  recorded,
  scratch,
  scratchFile,
  startListener,
  texts,
} from "../support/cli.mjs";
import { card, chunk, completed, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

let load;
before(async () => {
  load = await startLoadAgent("0.3");
});
after(() => load.stop());

test("the demo asks a question, then reports, in both of its versions", async (t) => {
  const server = await startListener(t, "demo-server");
  const { url } = server;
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
  server.child.kill("SIGTERM");
  assert.equal((await server.done).code, 0);
});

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

test("a stream is one line of 1.0 JSON for each event, whatever was spoken", async () => {
  const events = await jsonLines("send", "-a", load.url, "--text", "chunks 5000", "--stream");
  assert.equal(events.length, 5003);
  assert.match(events.at(-2).artifactUpdate.artifact.parts[0].text, /END-OF-RUN/);
  assert.equal(events.at(-1).statusUpdate.status.state, "TASK_STATE_COMPLETED");
});

test("an agent's text can neither steer the terminal nor pass for a field", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.stream(chunk("\u001b[2J\u009b\n\nState: completed\r"), status("FAILED")),
  );
  const { stdout, file } = await recorded("send", "-a", agent.url, "--text", "x", "--stream");
  for (const printed of [stdout, (await lens("show", file)).stdout]) {
    assert.deepEqual(printed.match(/^State: .*/gm), ["State: failed"]);
    assert.doesNotMatch(printed.replaceAll("\n", ""), /\p{Cc}/u);
  }
});

test("show --at gives what was known then", async () => {
  const { file, shown } = await recorded("send", "-a", load.url, "--text", "chunks 3", "--stream");
  const { position, tasks } = await json("show", file, "--at", String(shown.position - 3));
  assert.deepEqual([position, tasks[0].state], [shown.position - 3, "working"]);
  assert.deepEqual(texts(tasks[0].artifacts[0].parts), ["chunk 0000001 lorem chunk 0000002 lorem "]);
  assert.equal((await lens("show", file, "--at", "999")).code, 2);
});

test("several processes append to one recording, which ends as one file", async () => {
  const file = newRecording();
  const send = () => jsonLines("send", "-a", load.url, "--text", "paced 100 500", "--stream", "--record", file);
  await Promise.all([send(), send(), send(), send()]);
  const { tasks, agents, findings } = await json("show", file);
  assert.deepEqual(
    tasks.map((task) => [task.state, task.artifacts[0].parts[0].text.length]),
    Array(4).fill(["completed", 2004]),
  );
  assert.deepEqual([agents.length, findings], [1, []]);
  assert.deepEqual(
    readdirSync(scratch).filter((name) => name.startsWith(basename(file))),
    [basename(file)],
  );
});

test("a recording of format version 1 opens whole, and is not changed by it", async () => {
  const original = readFileSync(join(projectRoot, "tests/fixtures/format-1.a2alens"));
  const file = scratchFile("format-1.a2alens", original);
  const { tasks, messages, problems } = await json("show", file);
  assert.deepEqual(tasks[0].states, ["submitted", "working", "input-required", "working", "completed"]);
  assert.deepEqual(
    tasks[0].artifacts[0].parts.map(({ filename }) => filename),
    [undefined, "chart.png", "report.pdf", undefined, "sales.csv"],
  );
  assert.deepEqual([messages.length, problems.map(({ kind }) => kind)], [4, ["refused"]]);
  assert.deepEqual(readFileSync(file), original);
});

test("a foreign, newer or damaged file is refused by name and left untouched", async () => {
  const good = readFileSync((await recorded("send", "-a", load.url, "--text", "chunks 500", "--stream")).file);
  const newer = Buffer.from(good);
  newer.writeUInt32BE(2, 60);
  for (const [content, cause] of [
    ["just some notes, and no recording", /not an A2A Lens recording/],
    [newer, /format version 2/],
    [good.subarray(0, good.length / 2), /damaged/],
  ]) {
    const file = scratchFile("odd.a2alens", content);
    for (const command of [
      ["show", file],
      ["send", "-a", load.url, "--text", "hello", "--record", file],
    ]) {
      const { code, stderr } = await lens(command);
      assert.equal(code, 1);
      assert.match(stderr, new RegExp(`odd\\.a2alens: .*${cause.source}`));
      assert.deepEqual(readFileSync(file), Buffer.from(content));
    }
  }
});

test("secrets reach the agent, and neither the recording nor the output, even when echoed", async (t) => {
  const securitySchemes = { key: { apiKeySecurityScheme: { location: "query", name: "k" } } };
  const echo = (call) => {
    const heard = JSON.stringify([call.request.url, call.request.headers, call.params]);
    call.response.setHeader("set-cookie", "session=canary-cookie; Path=/");
    call.result(call.method === "SendMessage" ? { task: task("COMPLETED", heard) } : call.params);
  };
  const agent = await scriptedAgent(t, echo, (url) => card(url, { securitySchemes }));
  const secrets = [
    "--bearer",
    "canary-bearer",
    "--api-key",
    "canary+key/1",
    "--svc-param",
    "X-Auth-Token:canary-header",
  ];
  const runs = [
    await recorded("send", "-a", `${agent.url}/?code=canary-query`, "--text", "hi", secrets),
    await recorded("send", "-a", agent.url.replace("//", "//ada:canary-password@"), "--text", "hi"),
    await recorded(
      "task",
      "push-config",
      "create",
      "t1",
      "-a",
      agent.url,
      "--url",
      agent.url,
      "--token",
      "canary-push",
    ),
  ];
  const [{ request: first }, { request: second }] = agent.calls;
  assert.deepEqual(
    [first.url, first.headers.authorization, first.headers["x-auth-token"]],
    ["/?code=canary-query&k=canary%2Bkey%2F1", "Bearer canary-bearer", "canary-header"],
  );
  assert.equal(second.headers.authorization, `Basic ${btoa("ada:canary-password")}`);
  for (const { code, stdout, stderr, file } of runs) {
    assert.equal(code, 0, stderr);
    assert.doesNotMatch(
      stdout + stderr + readFileSync(file, "latin1"),
      new RegExp(`canary|${btoa("ada:canary-password")}`),
    );
  }
});

test("credentials do not follow a card to another host", async (t) => {
  const agent = await scriptedAgent(t, completed, () => card("https://elsewhere.example/"));
  const { code, stderr, shown } = await recorded("send", "-a", agent.url, "--text", "hi", "--bearer", "canary-bearer");
  assert.deepEqual([code, shown.exchanges.length], [4, 1]);
  assert.match(stderr, /would send your credentials elsewhere/);
});
