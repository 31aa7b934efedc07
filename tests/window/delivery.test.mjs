// The ways in which an answer arrives, and what the timeline shows of each.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { startMockAgent } from "../support/mock-agent.mjs";
import { freePort } from "../support/processes.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { enterAddress, row, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { cardFor, choose, connectionIs, DIALOG, FRAME, lastRequest, submitDialog } from "./controls.mjs";

let agent;
before(async () => {
  agent = await startReferenceAgent("python-1.0");
});
after(() => agent.stop());

test("pushed updates reach the receiver and are marked on the timeline", async (t) => {
  const app = await windowFor(t, { args: [agent.url] });
  const port = await freePort();
  await choose(app, "Delivery", "Push receiver…");
  await app.waitForText(DIALOG, "Not listening");
  await submitDialog(app, { Port: String(port) });

  await choose(app, "Delivery", "Push");
  await send(app, "slow 2");
  await app.find(taskIn("completed"));
  await app.click(`(//*[@aria-label="Push delivery"])[last()]`);
  await app.click(button("Headers"));
  await app.waitForText(FRAME, `POST http://127.0.0.1:${port}/`);
  assert.ok((await app.findAll(labelled("Push delivery"))).length > 1);

  await choose(app, "Delivery", "Push receiver…");
  await app.waitForText(DIALOG, `Listening on http://127.0.0.1:${port}`);
});

test("a task's push configs are added, listed, got and deleted", async (t) => {
  const app = await windowFor(t, { args: [agent.url] });
  const hook = `${agent.url}/hook`;
  const configs = async (count) => {
    const urls = `${labelled("Push configs")} code`;
    await app.waitFor(`${count} configs`, (urls, n) => document.querySelectorAll(urls).length === n, urls, count);
    return app.texts(urls);
  };
  await choose(app, "Delivery", "Blocking");
  await send(app, "ask");
  await app.waitForText(connectionIs("waitingForYou"), "waiting for you");
  await lastRequest(app, "Raw", '"SendMessage"');

  await app.click(button("Push configs…"));
  await app.waitForText(DIALOG, "notifies nobody");
  await app.click(button("Add this app’s receiver"));
  const [own] = await configs(1);
  await app.fill(labelled("Webhook URL"), hook);
  await app.fill(labelled("Config id"), "mine");
  await app.fill(labelled("Token"), "a-token-for-the-hook");
  await app.click(`${button("Add this URL")}[not(@disabled)]`);
  assert.deepEqual(await configs(2), [own, hook]);

  await app.type(labelled("Get a config by id"), `mine${Key.enter}`);
  assert.deepEqual(await configs(1), [hook]);
  await app.click(button("Delete mine"));
  await app.waitForText(labelled("Push configs"), own);
  assert.deepEqual(await configs(1), [own]);
});

test("a task that was left is picked up by a refresh or a subscription", async (t) => {
  const app = await windowFor(t, { args: [agent.url] });
  await send(app, "slow 300");
  await app.find(taskIn("working"));
  await app.click(button("Stop listening"));
  await app.waitForText(connectionIs("stoppedByYou"), "stopped by you");

  await app.click(button("Refresh"));
  await app.find(connectionIs("polling"));
  await app.click(button("Subscribe"));
  await app.find(connectionIs("streaming"));
  await app.click(button("Cancel"));
  await app.find(taskIn("canceled"));
  await app.waitForText(connectionIs("finished"), "finished");
  assert.equal((await app.findAll(row("heading"))).length, 1);
});

test("an agent whose card says that it does not stream is polled", async (t) => {
  const app = await windowFor(t);
  await enterAddress(app, cardFor(agent.url, { capabilities: { streaming: false } }));
  await app.waitForText(labelled("Delivery"), "Polling");
  await send(app, "slow 1");
  await app.find(taskIn("completed"));
  const request = JSON.parse(await lastRequest(app, "Raw", '"SendMessage"'));
  assert.equal(request.params.configuration.returnImmediately, true);
});

test("a cut stream leaves a gap on the timeline", async (t) => {
  const { app } = await windowWithAgent(
    t,
    startMockAgent((reply) => reply.begin().cut()),
  );
  await send(app, "go");
  await app.waitForText(connectionIs("cut"), "cut while working");
  await app.click('.lane [aria-label^="Gap: the stream was cut"]');
  await app.waitForText(`${FRAME} h2`, "end");
  assert.equal((await app.findAll(".lane-gap")).length, 1);
});
