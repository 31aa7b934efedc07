// Tool uses, thoughts, runs of progress messages, and an artifact's chunks and revisions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { chunk, event, progress } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { row, taskIn, tile, windowWithAgent } from "../support/workbench.mjs";
import { FRAME } from "./controls.mjs";
import { startFresh, withPicture } from "./showing.mjs";

const TOOL = '[data-aside="tool"]';
const THOUGHT = '[data-aside="thought"]';

const progressEvent = (part) => event(progress(part));

test("conventions", async (t) => {
  const streams = [];
  const { app } = await windowWithAgent(
    t,
    startMockAgent((reply) => streams.push(reply.begin())),
  );
  const streaming = (name, check) =>
    t.test(name, async (t) => {
      await startFresh(app);
      const stream = await waitFor("the agent to be called", () => streams.shift());
      await withPicture(t, app, () => check(stream));
    });
  async function assertFrameHolds(text) {
    await app.click(`//*[@aria-label="Frame"]${button("Raw")}`);
    await app.waitForText(`${FRAME} pre`, text);
  }

  await streaming("a thought is folded, and a tool waits for its result", async (stream) => {
    const thought = `Check the stock first. ${"Then weigh the price. ".repeat(20)}That is all.`;
    stream.raw(progressEvent({ text: thought, metadata: { adk_thought: true } }));
    const tool = (type, fields) =>
      progressEvent({ data: { id: "k1", name: "stock", ...fields }, metadata: { adk_type: type } });
    stream.raw(tool("function_call", { args: { sku: 7 } }));
    await app.waitForText(TOOL, "stock waiting");
    assert.doesNotMatch(await app.waitForText(THOUGHT, "Thought"), /That is all/);

    stream.raw(tool("function_response", { response: { left: 12 } })).complete();
    await app.waitForText(TOOL, /^stock [\d.]+ m?s$/);
    assert.equal((await app.findAll(TOOL)).length, 1);
    await app.type(`${TOOL} > button`, Key.enter);
    await app.waitForText(tile("json"), /sku: 7.*Call/);
    await app.waitForText(tile("json"), /left: 12.*Result/);
    await app.type(`${THOUGHT} > button`, Key.enter);
    await app.waitForText(THOUGHT, thought);
  });

  await streaming("progress is one row, whose messages lead to their frames", async (stream) => {
    const list = labelled("Progress messages");
    for (let nth = 1; nth <= 300; nth++) stream.raw(progressEvent({ text: `Read page ${nth}.` }));
    await app.waitForText(row("message"), /Read page 300\..*Latest of 300 messages/s);
    assert.equal((await app.findAll(row("message"))).length, 2);

    await app.click(button("Latest of 300 messages"));
    await app.click('//*[@role="row"][contains(., "Read page 2.")]');
    await assertFrameHolds("Read page 2.");
    await app.type(list, Key.down);
    await assertFrameHolds("Read page 3.");
    assert.ok((await app.findAll(`${list} [role="row"]`)).length < 50);

    stream.raw(progressEvent({ text: "Read the index." })).complete();
    await app.find(taskIn("completed"));
    await app.find(button("Latest of 301 messages"));
    await app.type(list, Key.end);
    await app.waitForText(`${list} [aria-selected="true"]`, "Read the index.");
    await assertFrameHolds("Read the index.");
  });

  await streaming("tokens sent as progress are joined", async (stream) => {
    for (const text of ["Tu", "lips ", "grow ", "in ", "spring."]) stream.raw(progressEvent({ text }));
    stream.complete();
    await app.waitForText(row("message"), /Tulips grow in spring\..*5 messages, joined/s);
  });

  await streaming("an artifact lists its chunks, and what a replacement removed", async (stream) => {
    const list = labelled("Chunks and revisions");
    stream.raw(event(chunk("Tulips "))).raw(event(chunk("grow in ", { append: true })));
    await app.click(".artifact-counts button");
    await app.waitForText(list, /begins.*Tulips.*appends.*grow in/);

    stream.raw(event(chunk("spring.", { lastChunk: true }))).complete();
    await app.waitForText(".artifact-counts", "revision 2");
    await app.waitForText(list, /replaces.*spring\..*last chunk/);
    await app.waitForText(`${list} del`, "Tulips grow in");
    await app.click(button("Before"));
    await app.waitForText('[role="dialog"] pre', "Tulips grow in ");
    await app.click(`[role="dialog"] ${labelled("Close")}`);

    await app.click('//*[@role="row"][contains(., "appends")]');
    await assertFrameHolds('"append":true');
  });
});
