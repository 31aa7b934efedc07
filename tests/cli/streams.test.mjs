// Streams that are cut, never end, or are not streams.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { answerOf, recorded, rules } from "../support/cli.mjs";
import { card, chunk, envelope, event, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

const send = (agent, ...flags) => recorded("send", "-a", agent.url, "--text", "hi", flags);
const stream = (agent, ...flags) => send(agent, "--stream", ...flags);
const kinds = (shown) => shown.problems.map(({ kind }) => kind);
const APPEND = { append: true };
const TULIP = [{ task: task("WORKING") }, chunk("Tu"), chunk("lip", APPEND), status("COMPLETED")];
const lines = TULIP.map(envelope);

for (const [name, type, body, findings] of [
  ["CRLF and comments", "text/event-stream", lines.map((line) => `: ping\r\n\r\ndata: ${line}\r\n\r\n`).join(""), []],
  ["bare CRs", "text/event-stream", lines.map((line) => `data: ${line}\r\r`).join(""), []],
  ["a byte-order mark", "text/event-stream", `\ufeff${TULIP.map(event).join("")}`, []],
  [
    "data over many lines",
    "text/event-stream",
    lines.map((line) => `id: 1\ndata: ${line.replaceAll(',"', ',\ndata: "')}\n\n`).join(""),
    [],
  ],
  ["an unterminated last event", "text/event-stream", TULIP.map(event).join("").trimEnd(), []],
  ["[DONE]", "text/event-stream", `${TULIP.map(event).join("")}data: [DONE]\n\n`, []],
  ["SSE labelled as text", "text/plain", TULIP.map(event).join(""), ["stream.not-sse"]],
  ["NDJSON", "application/x-ndjson", lines.join("\n"), ["stream.not-sse"]],
  ["NDJSON labelled as SSE", "text/event-stream", `${lines.join("\r\n")}\r\n`, ["stream.not-sse"]],
  [
    "one JSON body",
    "application/json",
    JSON.stringify({ jsonrpc: "2.0", id: 1, result: { task: task("COMPLETED", "Tulip") } }, null, 2),
    ["stream.not-sse"],
  ],
]) {
  test(`a stream is read as ${name}`, async (t) => {
    const { code, shown } = await stream(await scriptedAgent(t, (call) => call.send(200, type, call.withId(body))));
    assert.deepEqual([code, answerOf(shown), rules(shown), shown.problems], [0, ["completed", "Tulip"], findings, []]);
  });
}

test("a compressed answer is stored decompressed", async (t) => {
  const body = gzipSync(TULIP.map(event).join(""));
  const agent = await scriptedAgent(t, (call) =>
    call.send(200, "text/event-stream", body, { "content-encoding": "gzip" }),
  );
  assert.deepEqual(answerOf((await stream(agent)).shown), ["completed", "Tulip"]);
});

for (const broken of [
  '{"result": {"artifactUp',
  "<html>",
  '{"result": 7}',
  '{"result": {"x": NaN}}',
  `${"[".repeat(5000)}`,
]) {
  test(`the broken event ${broken.slice(0, 24)} costs only itself`, async (t) => {
    const body = TULIP.map(event).toSpliced(2, 0, `data: ${broken}\n\n`).join("");
    const { code, shown } = await stream(await scriptedAgent(t, (call) => call.send(200, "text/event-stream", body)));
    assert.deepEqual([code, answerOf(shown), kinds(shown)], [0, ["completed", "Tulip"], ["brokenEvent"]]);
    assert.ok(shown.problems[0].evidence.body.startsWith(`data: ${broken.slice(0, 100)}`));
  });
}

test("an error is the same as JSON or as an event", async (t) => {
  const error = JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code: -32005, message: "bad part" } });
  for (const [type, body] of [
    ["application/json", error],
    ["text/event-stream", `event: error\ndata: ${error}\n\n`],
  ]) {
    const { code, stdout } = await stream(
      await scriptedAgent(t, (call) => call.send(200, type, call.withId(body))),
      "-o",
      "json",
    );
    const { error: printed } = JSON.parse(stdout);
    assert.deepEqual([code, printed.code, printed.a2aCode], [1, "ContentTypeNotSupportedError", -32005]);
  }
});

test("an HTML error page gives its status and body", async (t) => {
  const page = "<html><title>502 Bad Gateway</title>nginx</html>";
  const { code, stderr } = await stream(await scriptedAgent(t, (call) => call.send(502, "text/html", page)));
  assert.equal(code, 1);
  assert.ok(stderr.includes(`HTTP status: 502\nBody:\n  ${page}`), stderr);
  assert.match(stderr, /^Remedy: .*proxy/m);
});

const CUTS = {
  closed: (call) => call.stream(...TULIP.slice(0, 2)),
  dropped: (call) => {
    call.begin(...TULIP.slice(0, 2));
    call.drop();
  },
};
for (const [how, cut] of Object.entries(CUTS)) {
  test(`a stream that is ${how} while working is resumed by subscribing, then getting`, async (t) => {
    const agent = await scriptedAgent(t, (call) => {
      if (call.method === "SendStreamingMessage") cut(call);
      else if (call.method === "GetTask") call.result(task("COMPLETED", "Tulip"));
      else call.stream({ task: task("WORKING", "Tul") }, chunk("ip", APPEND), status("COMPLETED"));
    });
    const { code, shown } = await stream(agent);
    assert.deepEqual(agent.methods(), ["SendStreamingMessage", "SubscribeToTask", "GetTask"]);
    assert.deepEqual([code, answerOf(shown), kinds(shown)], [0, ["completed", "Tulip"], ["cut"]]);
  });
}

test("if it cannot be subscribed to, it is polled", async (t) => {
  const stored = [task("WORKING", "Tu"), task("WORKING", "Tul"), task("COMPLETED", "Tulip")];
  const agent = await scriptedAgent(t, (call) => {
    if (call.method === "SendStreamingMessage") CUTS.closed(call);
    else if (call.method === "GetTask") call.result(stored.shift());
    else call.error(-32004);
  });
  const { code, shown } = await stream(agent);
  assert.deepEqual(
    [code, answerOf(shown), agent.methods().slice(1)],
    [0, ["completed", "Tulip"], ["SubscribeToTask", "GetTask", "GetTask", "GetTask"]],
  );
});

test("a short outage after a cut is outlasted, and is one row", async (t) => {
  const agent = await scriptedAgent(t, (call) => {
    if (call.method === "SendStreamingMessage") CUTS.dropped(call);
    else if (agent.calls.length < 6) call.send(503, "text/plain", "restarting");
    else call.result(task("COMPLETED", "Tulip"));
  });
  const { code, shown } = await stream(agent);
  assert.deepEqual([code, answerOf(shown), kinds(shown)], [0, ["completed", "Tulip"], ["cut", "badResponse"]]);
});

test("an answer is polled for although the task still shows its question", async (t) => {
  const stored = [task("INPUT_REQUIRED"), task("COMPLETED", "Tulip")];
  const agent = await scriptedAgent(t, (call) =>
    call.result(call.method === "GetTask" ? stored.shift() : { task: task("INPUT_REQUIRED") }),
  );
  assert.deepEqual(answerOf((await send(agent, "--task-id", "t1", "--poll")).shown), ["completed", "Tulip"]);
});

test("a turn whose outcome cannot be learned fails, and keeps what arrived", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.method === "SendStreamingMessage" ? CUTS.dropped(call) : call.error(-32001),
  );
  const { code, stdout, stderr, shown } = await stream(agent);
  assert.deepEqual([code, answerOf(shown)], [1, ["working", "Tu"]]);
  assert.match(stdout, /^ {2}Tu$/m);
  assert.match(stderr, /^Task ID: t1$/m);
});

for (const state of ["COMPLETED", "INPUT_REQUIRED"]) {
  test(`a stream that stays open after ${state} is left`, async (t) => {
    const { code, shown } = await stream(
      await scriptedAgent(t, (call) => call.begin(...TULIP.slice(0, 3), status(state))),
    );
    assert.deepEqual([code, answerOf(shown)[1], shown.problems], [0, "Tulip", []]);
  });
}

test("a store that is behind the stream is a finding, and the task stays finished", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.method === "GetTask" ? call.result(task("WORKING", "Tu")) : call.stream(...TULIP),
  );
  const { code, shown } = await recorded("task", "subscribe", "t1", "-a", agent.url);
  assert.deepEqual([code, answerOf(shown), rules(shown)], [0, ["completed", "Tulip"], ["task.store-disagrees"]]);
});

test("an agent that does not stream is polled, as is a blocking send that returns too soon", async (t) => {
  for (const [flags, returnImmediately] of [
    [["--stream"], true],
    [[], undefined],
  ]) {
    const answer = (call) =>
      call.result(call.method === "GetTask" ? task("COMPLETED", "Tulip") : { task: task("SUBMITTED") });
    const agent = await scriptedAgent(t, answer, (url) => card(url, { capabilities: {} }));
    const { shown } = await send(agent, ...flags);
    assert.deepEqual(
      [answerOf(shown), agent.methods()],
      [
        ["completed", "Tulip"],
        ["SendMessage", "GetTask"],
      ],
    );
    assert.equal(agent.calls[0].params.configuration?.returnImmediately, returnImmediately);
  }
});

test("--timeout ends a silent stream and endless polling alike", async (t) => {
  const agent = await scriptedAgent(t, (call) => {
    if (call.method === "SendStreamingMessage") call.begin(...TULIP.slice(0, 2));
    else call.result(call.method === "GetTask" ? task("WORKING", "Tu") : { task: task("WORKING", "Tu") });
  });
  for (const flag of ["--stream", "--poll"]) {
    const { code, shown } = await send(agent, flag, "--timeout", "2s");
    assert.deepEqual([code, answerOf(shown)], [5, ["working", "Tu"]]);
  }
});
