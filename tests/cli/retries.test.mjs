// A call is made again only where the agent cannot have acted on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recorded, rules } from "../support/cli.mjs";
import { card, legacyCard, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

const hello = (agent, ...flags) => recorded("send", "-a", agent.url, "--text", "hi", flags);
const LEGACY_DONE = { kind: "task", id: "t1", contextId: "c1", status: { state: "completed" } };
const OLDEST_DONE = { id: "t1", sessionId: "c1", status: { state: "completed" } };

for (const [declared, cardAt, refusal, result, tried] of [
  ["1.0", card, -32601, LEGACY_DONE, ["SendMessage", "message/send"]],
  ["0.3", legacyCard, -32009, { task: task("COMPLETED") }, ["message/send", "SendMessage"]],
  [
    "nothing",
    (url) => legacyCard(url, { protocolVersion: undefined }),
    -32600,
    OLDEST_DONE,
    ["message/send", "tasks/send"],
  ],
  [
    "0.1",
    (url) => legacyCard(url, { protocolVersion: "0.1" }),
    -32601,
    OLDEST_DONE,
    ["tasks/send", "message/send", "SendMessage", "sendTask"],
  ],
]) {
  test(`a card that declares ${declared} reaches an agent that knows only ${tried.at(-1)}`, async (t) => {
    const agent = await scriptedAgent(
      t,
      (call) => (call.method === tried.at(-1) ? call.result(result) : call.error(refusal)),
      cardAt,
    );
    const { code, shown } = await hello(agent);
    assert.deepEqual([code, agent.methods(), shown.tasks[0].state], [0, tried, "completed"]);
    assert.deepEqual(new Set(rules(shown)), new Set(declared === "nothing" ? [] : ["dialect.not-as-declared"]));
    assert.deepEqual(
      shown.messages.map(({ taskId }) => taskId),
      ["t1"],
    );
    assert.deepEqual(new Set(shown.problems.map(({ kind }) => kind)), new Set(["workaround"]));
    assert.deepEqual(
      agent.calls.map(({ request }) => request.headers["a2a-version"]),
      tried.map((method) => (method === "SendMessage" ? "1.0" : undefined)),
    );
  });
}

test("a stream falls back to sendTaskSubscribe last", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.method === "sendTaskSubscribe" ? call.stream({ ...OLDEST_DONE, final: true }) : call.error(-32601),
  );
  assert.equal((await hello(agent, "--stream")).code, 0);
  assert.deepEqual(agent.methods(), [
    "SendStreamingMessage",
    "message/stream",
    "tasks/sendSubscribe",
    "sendTaskSubscribe",
  ]);
});

test("a version that is asked for is never swapped", async (t) => {
  const agent = await scriptedAgent(t, (call) => call.error(-32601));
  const { code, shown } = await hello(agent, "--a2a-version", "0.3");
  assert.deepEqual([code, agent.methods(), shown.problems[0].fixes], [1, ["message/send"], [{ kind: "followCard" }]]);
});

const restCard = (url, more) =>
  card(url, {
    supportedInterfaces: [{ url: `${url}/api`, protocolBinding: "HTTP+JSON", protocolVersion: "1.0", ...more }],
  });
const requestLines = (agent) => agent.calls.map(({ request }) => `${request.method} ${request.url}`);

test("HTTP+JSON tries the other version's path after a 404", async (t) => {
  const agent = await scriptedAgent(
    t,
    (call) =>
      call.request.url.includes("/v1/")
        ? call.json({ task: task("COMPLETED") })
        : call.json({ detail: "Not Found" }, 404),
    restCard,
  );
  assert.equal((await hello(agent)).code, 0);
  assert.deepEqual(requestLines(agent), ["POST /api/message:send", "POST /api/v1/message:send"]);
});

test("subscribing is tried by POST after a 405, under the tenant and with the id escaped", async (t) => {
  const answer = (call) =>
    call.request.method === "GET"
      ? call.json({}, 405)
      : call.send(200, "text/event-stream", `data: ${JSON.stringify({ task: task("COMPLETED") })}\n\n`);
  const agent = await scriptedAgent(t, answer, (url) => restCard(url, { tenant: "acme" }));
  assert.equal((await recorded("task", "subscribe", "a/b c", "-a", agent.url)).code, 0);
  assert.deepEqual(requestLines(agent), [
    "GET /api/acme/tasks/a%2Fb%20c:subscribe",
    "POST /api/acme/tasks/a%2Fb%20c:subscribe",
  ]);
});

test("the tenant and the extensions go where each version wants them", async (t) => {
  const agent = await scriptedAgent(t, (call) => call.result({ task: task("COMPLETED") }));
  const flags = ["--extension", "https://e.example/a", "--extension", "https://e.example/b"];
  await hello(agent, ...flags, "--tenant", "acme");
  await hello(agent, ...flags, "--a2a-version", "0.3");
  const { code, stderr } = await hello(agent, "--tenant", "acme", "--a2a-version", "0.3");
  assert.equal(code, 2);
  assert.match(stderr, /has no tenants/);
  const both = "https://e.example/a,https://e.example/b";
  assert.deepEqual(
    agent.calls.map(({ params, request: { headers } }) => [
      params.tenant,
      headers["a2a-extensions"],
      headers["x-a2a-extensions"],
    ]),
    [
      ["acme", both, undefined],
      [undefined, undefined, both],
    ],
  );
});

for (const code of [307, 308]) {
  test(`a ${code} within the origin is followed with the same message, and leaves a warning`, async (t) => {
    const answer = (call) =>
      call.request.url === "/a2a"
        ? call.send(code, "text/plain", "", { location: "/a2a/" })
        : call.result({ task: task("COMPLETED") });
    const agent = await scriptedAgent(t, answer, (url) => card(`${url}/a2a`));
    const { shown } = await hello(agent);
    assert.deepEqual(
      [requestLines(agent), rules(shown), shown.messages.length],
      [["POST /a2a", "POST /a2a/"], ["http.redirect"], 1],
    );
    assert.deepEqual(agent.calls[1].params, agent.calls[0].params);
  });
}

test("a 302, and a 307 to another origin, are offered as a remedy and not followed", async (t) => {
  const other = await scriptedAgent(t, (call) => call.error(-32603));
  for (const [code, elsewhere] of [
    [302, false],
    [307, true],
  ]) {
    const target = () => `${elsewhere ? other.url : agent.url}/moved`;
    const agent = await scriptedAgent(t, (call) => call.send(code, "text/plain", "", { location: target() }));
    const { shown } = await hello(agent);
    assert.deepEqual(
      [agent.calls.length, other.calls.length, shown.problems[0].fixes],
      [1, 0, [{ kind: "endpoint", url: target() }]],
    );
  }
});

for (const [name, answer] of Object.entries({
  "an internal error": (call) => call.error(-32603),
  "HTTP 500": (call) => call.send(500, "text/plain", "oops"),
  "a gateway timeout": (call) => call.send(504, "text/html", "<h1>Timeout</h1>"),
  "a dropped connection": (call) => call.response.socket.destroy(),
  "an empty stream": (call) => call.stream(),
  "method not found after an event": (call) => {
    call.begin(status("WORKING"));
    call.response.end('data: {"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"inner call failed"}}\n\n');
  },
})) {
  test(`a message is not sent again after ${name}`, async (t) => {
    const agent = await scriptedAgent(t, answer);
    assert.equal((await hello(agent, "--stream")).code, 1);
    assert.deepEqual(agent.methods(), ["SendStreamingMessage"]);
  });
}
