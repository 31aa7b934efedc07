// Each limit of docs/limits-and-security.md is refused by name, under a memory cap, and what came before is kept.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { connect } from "node:http2";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { cliBinary } from "../support/binaries.mjs";
import { endings } from "../support/capture.mjs";
import { json, newRecording, scratchFile, startLensAs, texts } from "../support/cli.mjs";
import { withMemoryCap } from "../support/faults.mjs";
import { artifact, card, chunk, event, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

const MIB = 1 << 20;
const capped = withMemoryCap(cliBinary, 1536 * MIB);
const run = (...args) => startLensAs(capped, {}, ...args).done;

async function send(agent, ...flags) {
  const file = newRecording();
  const result = await run("send", "-a", agent.url, "--text", "go", "--record", file, ...flags);
  return { ...result, file, shown: await json("show", file) };
}

const artifactIds = (shown) => shown.tasks[0].artifacts.map(({ parts }) => texts(parts)[0] ?? "data");
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const BEFORE = event({ task: task("WORKING") }) + event(chunk("before"));

/** Answers with `start` and then 2 GiB of one letter, which is over the memory cap. */
async function flood(call, type, start, isCompressed) {
  function* pieces() {
    yield call.withId(start);
    yield* Array(2048).fill(Buffer.alloc(MIB, "a"));
  }
  call.response.writeHead(200, { "content-type": type, ...(isCompressed && { "content-encoding": "gzip" }) });
  const stages = isCompressed ? [createGzip({ level: 1 })] : [];
  // The caller is meant to hang up.
  await pipeline(Readable.from(pieces()), ...stages, call.response).catch(() => {});
}

for (const [place, deep, limit] of [
  ["a data part", event(artifact("deep", [{ data: "DEEP" }])), 512],
  ["metadata", event(artifact("deep", [{ text: "deep", metadata: { deep: "DEEP" } }])), 512],
  ["an unknown field", event(artifact("deep", [{ text: "deep", unknown: "DEEP" }])), 128],
]) {
  test(`too deep a nesting in ${place} skips that event`, async (t) => {
    const within = event(artifact("within", [{ data: "DEEP" }])).replace('"DEEP"', nested(500));
    const after = event(chunk("after", {}, "a2")) + event(status("COMPLETED"));
    const body = BEFORE + within + deep.replace('"DEEP"', nested(100_000)) + after;
    const agent = await scriptedAgent(t, (call) => call.send(200, "text/event-stream", call.withId(body)));
    const { code, stderr, shown } = await send(agent, "--stream");
    assert.deepEqual([code, shown.tasks[0].state, artifactIds(shown)], [0, "completed", ["before", "data", "after"]]);
    assert.match(stderr, new RegExp(`limit of ${limit}`));
  });
}

for (const [name, isCompressed] of [
  ["too large an event", false],
  ["a gzip bomb in a stream", true],
]) {
  test(`${name} ends the exchange, and is not asked for again`, async (t) => {
    const agent = await scriptedAgent(t, (call) => flood(call, "text/event-stream", `${BEFORE}data: "`, isCompressed));
    const { code, stderr, shown, file } = await send(agent, "--stream");
    assert.match(stderr, /300 MiB/);
    assert.deepEqual([code, artifactIds(shown), endings(file)], [1, ["before"], ["closed", "too-large"]]);
  });
}

test("a gzip bomb as a whole body ends the exchange", async (t) => {
  const agent = await scriptedAgent(t, (call) => flood(call, "application/json", '{"result":"', true));
  const { code, stderr, file } = await send(agent, "--poll");
  assert.match(stderr, /300 MiB/);
  assert.deepEqual([code, endings(file)], [1, ["closed", "too-large"]]);
});

test("a card is read up to its limit, from a server or a file", async (t) => {
  const cardOf = (bytes) => (origin) => card(`${origin}/`, { description: "a".repeat(bytes) });
  const [within, over] = await Promise.all([7, 9].map((size) => scriptedAgent(t, () => {}, cardOf(size * MIB))));
  assert.equal((await run("card", "get", "-a", within.url)).code, 0);
  for (const reference of [over.url, scratchFile("large.json", JSON.stringify(cardOf(9 * MIB)(over.url)))]) {
    const { code, stderr } = await run("card", "get", "-a", reference);
    assert.match(stderr, /8 MiB/);
    assert.notEqual(code, 0);
  }
});

test("a call is redirected five times and no more", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.send(307, "text/plain", "", { location: `/${agent.calls.length}` }),
  );
  const { code, stderr } = await send(agent, "--stream");
  assert.deepEqual([code, agent.calls.length], [1, 6]);
  assert.match(stderr, /5 redirects/);
});

test("a file that is too large to send or to import is refused unread", async (t) => {
  const agent = await scriptedAgent(t, () => {});
  const sparse = scratchFile("large.har", "");
  truncateSync(sparse, 2048 * MIB);
  assert.match((await run("send", "-a", agent.url, "--file", sparse)).stderr, /limit of 200 MB/);
  assert.match((await run("import", sparse, "--record", newRecording())).stderr, /limit of 1 GiB/);
  assert.deepEqual(agent.calls, []);
});

/**
 * Begins 2,500 deliveries at once, as streams of HTTP/2 that never send their bodies. Whether they are over the rate
 * then does not depend on how fast this machine stores them. Resolves to the first answer.
 */
async function floodWebhook(url) {
  const sessions = Array.from({ length: 25 }, () => connect(url.origin));
  const deliver = async (session) => {
    const stream = session.request({ ":method": "POST", ":path": url.pathname });
    const [headers] = await once(stream, "response");
    return { headers, body: await text(stream) };
  };
  try {
    return await Promise.any(sessions.flatMap((session) => Array.from({ length: 100 }, () => deliver(session))));
  } finally {
    for (const session of sessions) session.destroy();
  }
}

test("a flood of deliveries is told the webhook's rate, and the task still ends", async (t) => {
  let refusal;
  const agent = await scriptedAgent(t, async (call) => {
    if (call.method === "GetTask") return call.result(task("COMPLETED"));
    const { url, token } = call.params.configuration.taskPushNotificationConfig;
    refusal = await floodWebhook(new URL(url));
    call.result({ task: task("WORKING") });
    await sleep(1000 * refusal.headers["retry-after"]);
    const headers = { "x-a2a-notification-token": token };
    // The receiver may close as soon as it has the last delivery.
    await fetch(url, { method: "POST", headers, body: JSON.stringify(status("COMPLETED")) }).catch(() => {});
  });
  const { code, shown } = await send(agent, "--push");
  assert.match(refusal.body, /at most 2000 deliveries a second/);
  assert.deepEqual([refusal.headers[":status"], code, shown.tasks[0].state], [429, 0, "completed"]);
});

test("a file part of 100 MB arrives whole", async (t) => {
  const bytes = Buffer.alloc(100_000_000, randomBytes(65_521));
  const [start, end] = event(artifact("large", [{ filename: "large.bin", raw: "RAW" }])).split("RAW");
  const agent = await scriptedAgent(t, (call) => {
    call.begin({ task: task("WORKING") });
    for (const piece of [call.withId(start), bytes.toString("base64"), end]) call.response.write(piece);
    call.response.end(call.withId(event(status("COMPLETED"))));
  });
  const { code, shown } = await send(agent, "--stream");
  const [{ size, sha256 }] = shown.tasks[0].artifacts[0].parts;
  assert.deepEqual([code, size, sha256], [0, bytes.length, createHash("sha256").update(bytes).digest("hex")]);
});
