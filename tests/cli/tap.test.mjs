// What a tap does to the traffic that passes it, seen from both sides.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { endings, startTap } from "../support/capture.mjs";
import { json, lens, newRecording, operations, texts } from "../support/cli.mjs";
import { freePort } from "../support/processes.mjs";
import {
  CARD_PATH,
  chunk,
  completed,
  envelope,
  event,
  scriptedAgent,
  sendRequest,
  status,
  task,
} from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";

const [SEND, STREAM] = [sendRequest("hi"), sendRequest("hi", "SendStreamingMessage")];

/** Node's bare client, which decodes nothing and lets a test choose every header. */
function post(url, body, headers = {}) {
  return request(url, {
    method: "POST",
    agent: false,
    headers: { "content-type": "application/json", ...headers },
  }).end(body);
}
const responseTo = async (call) => (await once(call, "response"))[0];

async function tapped(t, answer, ...flags) {
  const agent = await scriptedAgent(t, answer);
  return { agent, tap: await startTap(t, agent.url, newRecording(), ...flags) };
}

test("both sides get the bytes and headers that they would get directly", async (t) => {
  const reply = gzipSync(`\t${envelope({ task: task("COMPLETED", "Tulip 語") })} \r\n`);
  const { agent, tap } = await tapped(t, ({ response }) => {
    response.sendDate = false;
    const headers = ["Content-Type", "application/json", "content-ENCODING", "gzip", "X-Twice", "a", "X-Twice", "b"];
    response.writeHead(200, [...headers, "Content-Length", reply.length]).end(reply);
  });
  const body = ` ${sendRequest("語".repeat(100_000)).replace('"id":1', '"id" :\n 9007199254740993.0')}\n`;
  const endToEnd = ({ rawHeaders }) =>
    rawHeaders
      .flatMap((name, at) => (at % 2 ? [] : [`${name}: ${rawHeaders[at + 1]}`]))
      .filter((line) => !/^(connection|keep-alive):/i.test(line))
      .sort();
  const seen = [];
  for (const { url } of [agent, tap]) {
    const response = await responseTo(post(`${url}/a%2Fb/?q=%7e+1`, body, { "X-oDD": "1", "Accept-Encoding": "gzip" }));
    const { request, body: arrived } = agent.calls.at(-1);
    seen.push([request.url, endToEnd(request), arrived === body, endToEnd(response), await buffer(response)]);
  }
  assert.deepEqual(seen[1], seen[0]);
  assert.deepEqual([seen[1][2], seen[1][4]], [true, reply]);
  assert.deepEqual(texts((await tap.shown()).tasks[0].artifacts[0].parts), ["Tulip 語"]);
});

test("each piece of a stream arrives before the next is written, even half an event", async (t) => {
  const { agent, tap } = await tapped(t, (call) => call.begin());
  const response = await responseTo(post(tap.url, STREAM));
  const whole = Buffer.from(`: ping\r\n\r\n${[{ task: task("WORKING") }, chunk("語")].map(event).join("")}`);
  let arrived = Buffer.alloc(0);
  response.on("data", (bytes) => {
    arrived = Buffer.concat([arrived, bytes]);
  });
  for (const end of [1, 10, 40, whole.indexOf("語") + 1, whole.length]) {
    agent.calls[0].response.write(whole.subarray(arrived.length, end));
    await waitFor(`byte ${end}`, () => arrived.length === end);
  }
  assert.deepEqual(arrived, whole);
  await waitFor("the open stream in the recording", async () => (await json("show", tap.file)).tasks[0].artifacts[0]);
  assert.deepEqual(texts((await tap.shown()).tasks[0].artifacts[0].parts), ["語"]);
  assert.deepEqual(endings(tap.file), ["stopped"]);
});

for (const [when, answer] of Object.entries({
  "during a stream": (call) => call.begin({ task: task("WORKING") }),
  "before any answer": () => {},
})) {
  test(`the agent sees its caller hang up ${when}`, async (t) => {
    const { agent, tap } = await tapped(t, answer);
    const call = post(tap.url, STREAM).on("error", () => {});
    let heard;
    call.on("response", (response) => {
      heard = response;
    });
    const { response } = await waitFor("the call", () => agent.calls[0]);
    if (response.headersSent) await waitFor("the first event", () => heard?.readableLength);
    call.destroy();
    await waitFor("the agent's connection to close", () => response.destroyed);
    await tap.finish();
    assert.deepEqual(endings(tap.file), ["caller-left"]);
  });
}

test("the caller sees the agent hang up, after all that it had written", async (t) => {
  const { tap } = await tapped(t, (call) => {
    if (call.method === "SendMessage") return call.response.socket.destroy();
    call.begin({ task: task("WORKING") }, chunk("Tu"));
    call.drop();
  });
  const [response, pieces] = [await responseTo(post(tap.url, STREAM)), []];
  response.on("data", (piece) => pieces.push(piece));
  await assert.rejects(once(response, "end"), { code: "ECONNRESET" });
  assert.equal(pieces.join(""), [{ task: task("WORKING") }, chunk("Tu")].map(event).join(""));
  await assert.rejects(responseTo(post(tap.url, SEND)), { code: "ECONNRESET" });
  await tap.finish();
  assert.deepEqual(endings(tap.file), ["broken", "broken"]);
});

test("an agent that is down is a 502 that names it", async (t) => {
  const port = await freePort();
  const tap = await startTap(t, `http://127.0.0.1:${port}`);
  const response = await responseTo(post(tap.url, SEND));
  assert.deepEqual([response.statusCode, (await text(response)).includes(`:${port}`)], [502, true]);
  assert.deepEqual([(await tap.shown()).problems.length, endings(tap.file)], [1, ["connection-refused"]]);
});

test("a caller that does not read holds the agent back, and then gets every byte", async (t) => {
  // Several times what the sockets between them can hold.
  const MOST_PIECES = 1024;
  const { agent, tap } = await tapped(t, (call) => call.begin());
  const response = await responseTo(post(tap.url, STREAM));
  const [sending, sent] = [agent.calls[0].response, createHash("sha256")];
  const write = (piece) => sent.update(piece) && sending.write(piece);
  const drains = () => Promise.race([once(sending, "drain"), sleep(1000, false)]);
  write(event({ task: task("WORKING") }));
  let pieces = 1;
  while (pieces < MOST_PIECES && (write(`: ${randomBytes(1 << 15).toString("hex")}\n\n`) || (await drains()))) pieces++;
  assert.ok(pieces < MOST_PIECES, "the tap took 64 MB that nobody had read");
  write(event(status("COMPLETED")));
  sending.end();
  assert.equal(
    createHash("sha256")
      .update(await buffer(response))
      .digest("hex"),
    sent.digest("hex"),
  );
  assert.equal((await tap.shown()).tasks[0].state, "completed");
});

test("only the card's addresses are rewritten, and a broken signature is noted", async (t) => {
  const cardWith = (own, endpoint) => `{ "name":"Odd \\u00e9",\r\n\t"description": "Lives at ${own}/", "version": "1",
    "provider": {"organization": "O", "url": "${own}/"}, "iconUrl": "${own}/icon.png", "x-big": 9007199254740993.0,
    "url": "${endpoint}/old", "capabilities": {}, "skills": [], "signatures": [{"protected": "e30", "signature": "c2ln"}],
    "supportedInterfaces": [
      {"url": "${endpoint}/a%2Fb/", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"},
      {"protocolBinding": "GRPC", "url" : "${endpoint.replace("http://", "")}", "protocolVersion": "1.0"}]}\n`;
  const agent = await scriptedAgent(
    t,
    (call) => call.send(200, "application/json", cardWith(agent.url, agent.url)),
    null,
  );
  const [tap, behind] = [
    await startTap(t, agent.url),
    await startTap(t, agent.url, newRecording(), "--public-url", "http://localhost:8080"),
  ];
  const cardAt = async ({ url }) => (await fetch(url + CARD_PATH)).text();
  assert.equal(await cardAt(tap), cardWith(agent.url, tap.url));
  assert.equal(await cardAt(behind), cardWith(agent.url, "http://localhost:8080"));
  const { findings } = await tap.shown();
  assert.equal(findings.find(({ rule }) => rule === "tap.breaks-signature")?.severity, "note");
});

test("credentials reach the agent, and not the recording", async (t) => {
  const { agent, tap } = await tapped(t, (call) =>
    call.send(200, "application/json", envelope({ task: task("COMPLETED", "You are canary-bearer") }), {
      "set-cookie": "session=canary-new-cookie",
    }),
  );
  const secrets = { authorization: "Bearer canary-bearer", "x-api-key": "canary-key", cookie: "id=canary-cookie" };
  const response = await responseTo(post(`${tap.url}/?api_key=canary-query`, SEND, secrets));
  const { url, headers } = agent.calls[0].request;
  assert.deepEqual([url, headers], ["/?api_key=canary-query", { ...headers, ...secrets }]);
  assert.deepEqual(response.headers["set-cookie"], ["session=canary-new-cookie"]);
  assert.match(await text(response), /You are canary-bearer/);
  assert.deepEqual(texts((await tap.shown()).tasks[0].artifacts[0].parts), ["You are *************"]);
  assert.doesNotMatch(readFileSync(tap.file, "latin1"), /canary/);
});

test("a foreign Host or Origin is refused before the agent hears of it", async (t) => {
  const { agent, tap } = await tapped(t, completed, "--allow-origin", "http://localhost:3000");
  const statusWith = async (headers) => (await responseTo(post(tap.url, SEND, headers))).resume().statusCode;
  for (const headers of [
    { host: "rebound.example" },
    { host: "localhost.rebound.example" },
    { origin: "https://page.example" },
    { origin: "http://localhost:3001" },
    { origin: "null" },
  ])
    assert.equal(await statusWith(headers), 403, JSON.stringify(headers));
  assert.equal(agent.calls.length, 0);
  assert.deepEqual(
    [await statusWith({ origin: "http://localhost:3000" }), await statusWith({ host: "localhost" })],
    [200, 200],
  );
});

test("what is not A2A passes unrecorded", async (t) => {
  const { tap } = await tapped(t, (call) => (call.method ? completed(call) : call.json({ healthy: "unrecorded" })));
  assert.deepEqual(await (await fetch(`${tap.url}/health`)).json(), { healthy: "unrecorded" });
  await text(await responseTo(post(`${tap.url}/login`, '{"user": "unrecorded"}')));
  await json("send", "-a", tap.url, "--text", "hi");
  assert.deepEqual(operations(await tap.shown()), ["send"]);
  assert.doesNotMatch(readFileSync(tap.file, "latin1"), /unrecorded/);
});

test("a tap refuses to forward to itself, or to add credentials", async () => {
  const port = String(await freePort());
  for (const [upstream, cause] of [
    [`http://localhost:${port}`, /own port/],
    [`http://me:secret@127.0.0.1:${await freePort()}`, /holds credentials/],
  ]) {
    const { code, stderr } = await lens("tap", "--upstream", upstream, "--port", port, "--record", newRecording());
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
});
