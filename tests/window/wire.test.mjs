// The Wire tab shows every exchange and frame as it crossed, and lets a request be copied or sent again.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { startLoadAgent, startReferenceAgent } from "../support/agents.mjs";
import { fenced } from "../support/fence.mjs";
import { chunk, event, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { PATIENCE_MS, waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { connectTo, enterAddress, row, send, taskIn, windowFor } from "../support/workbench.mjs";
import { choose, DIALOG, FRAME, gone, INTERFACE, PANE, submitDialog } from "./controls.mjs";

const EXCHANGES = labelled("Exchanges");
const FRAMES = labelled("Frames");
const EXCHANGE = labelled("Exchange");
const SEARCH = labelled("Search the wire");

const rowsOf = (list) => `${list} [role="option"]`;
const chosenIn = (list) => `${list} [aria-selected="true"]`;
const rowWith = (list, text) => `//*[@aria-label="${list}"]//*[@role="option"][contains(., "${text}")]`;

function counted(app, list, count) {
  return waitFor(`${count} rows in ${list}`, async () => (await app.findAll(rowsOf(list))).length === count);
}

async function talkTo(app, url, name, text) {
  await connectTo(app, url, name);
  await send(app, text);
}

async function pasted(app) {
  await app.run(() => {
    document.addEventListener(
      "paste",
      (paste) => {
        paste.preventDefault();
        window.pasted = paste.clipboardData.getData("text/plain");
      },
      { once: true },
    );
  });
  await app.type(SEARCH, `${Key.control}v${Key.release}`);
  return app.waitFor("the paste", () => window.pasted);
}

test("the wire", async (t) => {
  const [reference, load] = await Promise.all([startReferenceAgent("js-1.0"), startLoadAgent()]);
  t.after(() => Promise.all([reference.stop(), load.stop()]));
  let open;
  const scripted = await scriptedAgent(t, (call) => {
    if (call.method !== "SendStreamingMessage") return call.error(-32601, "No such method here");
    if (open) return call.stream({ task: task("WORKING") }, status("COMPLETED"));
    open = call;
    call.begin({ task: task("WORKING") });
  });
  const app = await windowFor(t);
  await app.resize(1024, 700);

  await t.test("an open stream is followed, with its heartbeats", async () => {
    await talkTo(app, scripted.url, "Scripted", "it's for curl");
    await app.find(taskIn("working"));
    await app.click(button("Wire"));
    await app.waitForText(chosenIn(EXCHANGES), "200 open");
    await counted(app, FRAMES, 3);

    open.response.write(open.withId(`: ping\n\n${event(chunk("天氣晴朗"))}: ping\n\n`));
    await app.waitForText(`${EXCHANGE} .wire-facts`, /2 events.*longest silence \d.*2 heartbeats/);
    open.response.end(open.withId(event(status("COMPLETED"))));
    await app.waitForText(`${EXCHANGE} .wire-facts`, "closed by the server");
    assert.doesNotMatch(await app.waitForText(chosenIn(EXCHANGES), "stream"), /open/);
  });

  await t.test("a frame is chosen by pointer or by key, and shown in the inspector", async () => {
    await app.click(rowWith("Frames", "天氣晴朗"));
    await app.waitForText(`${FRAME} [role="tree"]`, "artifactUpdate");
    await app.type(FRAMES, Key.down);
    await app.waitForText(`${FRAME} pre`, ": ping");
    await app.type(FRAMES, Key.home);
    await app.waitForText(`${FRAME} h2`, "stream request");
    await app.click(button("Headers"));
    await app.waitForText(FRAME, "content-type: text/event-stream");
    await app.click(button("Decoded"));
    await app.type(EXCHANGES, Key.up);
    await app.waitForText(`${EXCHANGE} h2`, "agent-card.json");
  });

  await t.test("search narrows the exchanges and their frames", async () => {
    await app.fill(SEARCH, "晴朗");
    await app.waitForText(".wire-count", "1 of 2 exchanges");
    await counted(app, FRAMES, 1);
    await app.click(labelled("Only frames that match"));
    await app.waitForText(FRAMES, "heartbeat");
    await app.fill(SEARCH, "said by nobody");
    await app.waitForText(PANE, "No exchange matches");
    await app.click(button("Clear the filter"));
    await counted(app, EXCHANGES, 2);
  });

  await t.test("the copied curl command makes the same request", async () => {
    await app.click(rowWith("Exchanges", "stream"));
    await app.waitForText(`${EXCHANGE} h2`, "POST");
    await app.click(button("Copy as curl"));
    await app.waitForText('[role="status"]', "Copied the curl command");
    const options = { env: { ...process.env, ...fenced }, timeout: PATIENCE_MS };
    await promisify(execFile)("sh", ["-c", await pasted(app)], options);
    assert.equal(scripted.calls.length, 2);
    assert.equal(scripted.calls[1].body, scripted.calls[0].body);
  });

  await t.test("an edited request is sent as it stands, and its refusal is a fault", async () => {
    await app.click(button("Edit and send again"));
    await app.fill(`${DIALOG} ${labelled("Headers")}`, "no colon");
    await app.click(`${DIALOG} [type="submit"]`);
    await app.find(`${DIALOG} [role="alert"]`);
    const Body = '{"jsonrpc":"2.0", "id":1, "method":"Nonsense"}';
    await submitDialog(app, { Headers: "content-type: application/json\nx-trial: 7", Body });
    await app.waitForText(chosenIn(EXCHANGES), "200 failed");
    await app.waitForText(".wire-failure", "No such method here");
    assert.equal(scripted.calls[2].body, Body);
    assert.equal(scripted.calls[2].request.headers["x-trial"], "7");

    await app.fill(SEARCH, "post");
    await app.click(labelled("Only faults"));
    await counted(app, EXCHANGES, 1);
  });

  await t.test("a selection made elsewhere is revealed, even against the filter", async () => {
    await app.click(button("Conversation"));
    await app.click(row("artifact"));
    await app.click(button("Wire"));
    await app.waitForText(chosenIn(FRAMES), "天氣晴朗");
    await app.click(labelled("Only faults"));
    await app.click(rowWith("Exchanges", "stream"));
    await counted(app, FRAMES, 1);
    await app.click(labelled("Next frame"));
    await app.waitForText(chosenIn(FRAMES), "HTTP 200");

    await app.click(labelled("Previous frame"));
    await app.waitForText(chosenIn(FRAMES), "request");
    await app.click(labelled("Previous frame"));
    await app.click(button("Clear the filter"));
    await app.waitForText(chosenIn(EXCHANGES), "card");
  });

  await t.test("the scrubber takes the wire back", async () => {
    await app.type(button("Wire"), Key.home);
    await counted(app, EXCHANGES, 1);
    await app.waitForText(chosenIn(EXCHANGES), "open");
    await counted(app, FRAMES, 1);
    await app.type(button("Wire"), "l");
    await counted(app, EXCHANGES, 3);
  });

  await t.test("gRPC frames are decoded", async () => {
    await enterAddress(app, reference.url);
    await app.waitForText(PANE, "gRPC");
    await choose(app, "Interface", "A2A 1.0 · gRPC");
    await app.waitForText(INTERFACE, "gRPC");
    await send(app, "echo over protobuf");
    await app.waitForText(row("artifact"), "over protobuf");
    await app.click(button("Wire"));
    await app.waitForText(`${EXCHANGE} .wire-facts`, /gRPC.*closed by the server/);
    await app.click(rowWith("Frames", "artifact update"));
    await app.waitForText(`${FRAME} [role="tree"]`, "artifactUpdate");
    await app.type(FRAMES, Key.end);
    await app.waitForText(FRAME, "grpc-status: 0");

    await choose(app, "Agent", "Scripted");
    await counted(app, EXCHANGES, 3);
    await choose(app, "Agent", "All agents");
  });

  await t.test("of a long stream only the frames in sight are drawn, and any can be revealed", async () => {
    await talkTo(app, load.url, /load/i, "chunks 5000");
    await app.click(button("Wire"));
    await app.waitForText(`${EXCHANGE} .wire-facts`, /5,003 events.*closed by the server/);
    await app.waitForText(rowsOf(FRAMES), "closed by the server");
    assert.ok((await app.findAll(rowsOf(FRAMES))).length < 60);

    await app.fill(SEARCH, "0002500");
    await counted(app, FRAMES, 1);
    await app.click(rowsOf(FRAMES));
    await app.click(labelled("Only frames that match"));
    await app.waitForText(rowsOf(FRAMES), "0002501");
    await app.waitForText(chosenIn(FRAMES), "0002500");
    await app.type(FRAMES, Key.escape);
    await gone(app, chosenIn(FRAMES));
  });
});
