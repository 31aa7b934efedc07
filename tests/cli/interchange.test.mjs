// Importing other tools' files, and exporting HAR.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { installedProgram, startReferenceAgent } from "../support/agents.mjs";
import {
  exported,
  imported,
  json,
  lens,
  newRecording,
  recorded,
  scratch,
  scratchFile,
  texts,
} from "../support/cli.mjs";
import { answers, freePort, startProcess } from "../support/processes.mjs";
import { chunk, envelope, event, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

let agent;
before(async () => {
  agent = await startReferenceAgent("python-1.0-compat");
});
after(() => agent.stop());

test("a HAR written by mitmproxy imports to the same tasks as the direct recording", async () => {
  const [port, har, direct] = [await freePort(), join(scratch, "mitm.har"), newRecording()];
  const url = `http://127.0.0.1:${port}`;
  const settings = [`hardump=${har}`, `confdir=${join(scratch, "mitm")}`].flatMap((setting) => ["--set", setting]);
  const proxy = startProcess(installedProgram("python-mitmproxy", "mitmdump"), [
    "--mode",
    `reverse:${agent.url}@127.0.0.1:${port}`,
    ...settings,
  ]);
  await proxy.ready(() => answers(`${url}/files/sales.csv`));
  await fetch(`${url}/tasks/7`);
  const send = (path, ...flags) =>
    lens("send", "-a", url, "--endpoint", url + path, "--bearer", "canary-bearer", "--record", direct, flags);
  await send("/", "--text", "report", "--stream");
  await send("/rest", "--text", "mirror 两个 canary-bearer", "--transport", "rest", "--poll");
  await send("/", "--text", "ask", "--a2a-version", "0.3");
  await send(
    "/",
    "--text",
    "Ada",
    "--a2a-version",
    "0.3",
    "--stream",
    "--task-id",
    (await json("show", direct)).tasks[2].id,
  );
  await proxy.stop("SIGTERM");

  const [{ report, shown, file }, expected] = [await imported(har), await json("show", direct)];
  assert.equal(expected.tasks.length, 3);
  assert.deepEqual([shown.tasks, shown.messages, shown.agents], [expected.tasks, expected.messages, expected.agents]);
  assert.deepEqual(report, { exchanges: expected.exchanges.length, skipped: 2, withoutBody: 0, clockShifts: [] });
  assert.match(readFileSync(har, "utf8"), /canary-bearer/);
  assert.doesNotMatch(readFileSync(file, "latin1"), /canary/);
});

test("mitmproxy's time to connect, which it spends before the request starts, does not reorder exchanges", async (t) => {
  const mock = await scriptedAgent(t, (call) => call.result({ task: task("COMPLETED", "Tulip") }));
  const direct = await recorded("send", "-a", mock.url, "--text", "Hello");
  const { entries } = JSON.parse(await exported(direct.file, "har")).log;
  const timed = entries.map((entry, index) => {
    const timings = { connect: index ? -1 : 500, ssl: -1, send: 0, wait: 5, receive: 0 };
    const startedDateTime = `2027-01-02T15:00:00.0${index}0Z`;
    return { ...entry, _a2aLens: undefined, startedDateTime, timings, time: index ? 5 : 505 };
  });
  const har = JSON.stringify({ log: { creator: { name: "mitmproxy" }, entries: timed } });
  assert.deepEqual((await imported(scratchFile("slow-connect.har", har))).shown.messages, direct.shown.messages);
});

test("an exported HAR holds no secret, and imports to the same recording", async () => {
  const [file, har] = [newRecording(), join(scratch, "export.har")];
  for (const flags of [["--stream"], ["--stream", "--transport", "grpc"], ["--transport", "rest"]]) {
    await lens("send", "-a", agent.url, "--text", "report", "--bearer", "canary-bearer", "--record", file, flags);
  }
  await lens("card", "get", "-a", `127.0.0.1:${await freePort()}`, "--record", file);
  assert.equal((await lens("export", file, "--format", "har", "--out", har)).code, 0);
  const text = readFileSync(har, "utf8");
  const { version, entries } = JSON.parse(text).log;
  assert.deepEqual(
    [version, entries[1].response.content.mimeType, text.includes("canary")],
    ["1.2", "text/event-stream; charset=utf-8", false],
  );
  assert.deepEqual((await imported(har)).shown, await json("show", file));
  assert.equal((await lens("export", file, "--format", "har", "--out", file)).code, 2);
});

test("a browser's HAR may have pseudo-headers, preflights, local times and a body left out", async () => {
  const entry = (method, body, content, more) => ({
    startedDateTime: "2027-01-02T23:00:00.000+08:00",
    time: 12.5,
    request: {
      method,
      url: "https://agent.example/a2a?key=canary-key",
      headers: [{ name: ":authority", value: "agent.example" }],
      postData: body && { text: JSON.stringify(body) },
    },
    response: {
      status: 200,
      headers: [{ name: "Content-Type", value: "text/event-stream" }],
      content,
      _transferSize: 1,
    },
    timings: { blocked: -1, receive: 2 },
    ...more,
  });
  const send = (text) => ({
    method: "SendStreamingMessage",
    params: { message: { messageId: text, role: "ROLE_USER", parts: [{ text }] } },
  });
  const messages = {
    _eventSourceMessages: [{ time: 1, eventName: "message", data: envelope({ task: task("COMPLETED", "Tulip") }) }],
  };
  const entries = [
    entry("OPTIONS", undefined, {}),
    entry("POST", send("one"), { size: 0 }, messages),
    entry("POST", send("two"), { size: 9 }),
  ];
  const { report, shown, file } = await imported(
    scratchFile("browser.har", `\ufeff${JSON.stringify({ log: { entries } })}`),
  );
  assert.deepEqual(
    [report, texts(shown.tasks[0].artifacts[0].parts)],
    [{ exchanges: 2, skipped: 1, withoutBody: 1, clockShifts: [] }, ["Tulip"]],
  );
  assert.doesNotMatch(readFileSync(file, "latin1"), /canary/);
});

const EVENTS = [{ task: task("WORKING") }, chunk("Tu"), chunk("lip 語", { append: true }), status("COMPLETED")];
const SSE = EVENTS.map(event).join("");
for (const [name, content] of Object.entries({
  "curl -N": SSE,
  "curl -i, on Windows": `HTTP/1.1 200 OK\ncontent-type: text/event-stream\n\n: ping\n\n${SSE}`.replaceAll(
    "\n",
    "\r\n",
  ),
  "events pasted without their blank lines": `\ufeff\n${SSE.replaceAll("\n\n", " \n")}`,
  "events over many lines": SSE.replaceAll(',"', ',\ndata: "'),
  "JSON Lines of responses": EVENTS.map(envelope).join("\n"),
  "JSON Lines of bare events": `${EVENTS.map((one) => JSON.stringify(one)).join("\r\n")}\r\n\r\n`,
  "pretty-printed events, as jq writes them": EVENTS.map((one) => JSON.stringify(one, null, 2)).join("\n"),
  "an array of responses": `[${EVENTS.map(envelope).join(",")}]`,
  "a pretty-printed array of events": JSON.stringify(EVENTS, null, 2),
  "one saved task": JSON.stringify(task("COMPLETED", "Tulip 語"), null, 2),
})) {
  test(`a saved stream is imported: ${name}`, async () => {
    const { shown } = await imported(scratchFile("saved.txt", content));
    assert.deepEqual(
      shown.tasks.map(({ state, artifacts }) => [state, texts(artifacts[0].parts)]),
      [["completed", ["Tulip 語"]]],
    );
    assert.deepEqual([shown.problems, shown.findings], [[], []]);
  });
}

test("recordings are merged, and what two of them share appears once", async () => {
  const { file } = await recorded("send", "-a", agent.url, "--text", "echo one");
  const earlier = scratchFile("earlier.a2alens", readFileSync(file));
  await json("send", "-a", agent.url, "--text", "echo two", "--record", file);
  const { shown } = await imported([earlier, scratchFile("more.sse", SSE), file]);
  assert.deepEqual(
    shown.tasks.flatMap(({ artifacts }) => texts(artifacts[0].parts)),
    ["one", "two", "Tulip 語"],
  );
});

for (const [name, content, cause] of [
  ["notes.txt", "Some notes\n", /holds no A2A task/],
  ["cut.har", '{"log": {"entries": [{"request"', /not valid JSON/],
  [
    "web.har",
    JSON.stringify({
      log: {
        entries: [
          { startedDateTime: "2027-01-02T00:00:00Z", request: { method: "GET", url: "https://todo.example/tasks" } },
        ],
      },
    }),
    /None of its 1 requests is A2A/,
  ],
  ["wide.txt", Buffer.from(`\ufeff${SSE}`, "utf16le"), /UTF-16/],
  ["odd.a2alens", "not a database, whatever its name", /not an A2A Lens recording/],
]) {
  test(`${name} is refused by name, and no recording is made`, async () => {
    const [path, file] = [scratchFile(name, content), newRecording()];
    const { code, stderr } = await lens("import", path, "--record", file);
    assert.deepEqual([code, existsSync(file), readFileSync(path)], [1, false, Buffer.from(content)]);
    assert.match(stderr, new RegExp(`${name}: .*${cause.source}`));
  });
}
