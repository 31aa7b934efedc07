// The user chooses how an agent is called, and the wire shows that choice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { startMockAgent } from "../support/mock-agent.mjs";
import { button, labelled } from "../support/window.mjs";
import { decodedImage, drawnPage, enterAddress, row, send, taskIn, windowWithAgent } from "../support/workbench.mjs";
import {
  cardFor,
  choose,
  completes,
  connectionIs,
  DIALOG,
  INTERFACE,
  lastRequest,
  PANE,
  submitDialog,
} from "./controls.mjs";

async function assertReportCame(app, request) {
  await send(app, "report");
  await app.find(connectionIs("finished"));
  assert.deepEqual(await decodedImage(app), [160, 96]);
  assert.equal((await drawnPage(app)).text, "Report, page 1");
  await app.run((list) => list.scrollTo(0, 0), await app.find(labelled("Conversation")));
  await lastRequest(app, "Headers", request);
}

async function startAfresh(app) {
  await app.click(button("New conversation"));
  await app.waitForText(PANE, "No messages yet");
}

test("a report comes over gRPC and HTTP+JSON once they are chosen", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await choose(app, "Interface", "A2A 1.0 · gRPC");
  await app.waitForText(INTERFACE, "gRPC");
  await app.waitForText(".card-line:has(.pill)", /gRPC.*in use/);
  await assertReportCame(app, "A2AService/SendStreamingMessage");

  await startAfresh(app);
  await app.click(button("Card"));
  await app.click(button("Use A2A 1.0 · HTTP+JSON"));
  await app.waitForText(INTERFACE, "HTTP+JSON");
  await assertReportCame(app, "/rest/message:stream");

  await choose(app, "Interface", "As the card prefers");
  await app.waitForText(INTERFACE, "A2A 1.0 · JSON-RPC");
});

test("a 0.1 agent needs no settings, and its tasks open by id although it cannot list them", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("python-0.1"));
  await assertReportCame(app, "POST");
  await app.waitForText(INTERFACE, "A2A 0.1 · JSON-RPC");
  const id = await app.run((code) => code.title, await app.find(".heading-id"));

  await startAfresh(app);
  await app.click(button("Tasks"));
  await app.waitForText(PANE, "cannot list its tasks");
  await app.fill(labelled("Open a task by id"), id);
  await app.click(button("Open"));
  await app.find(taskIn("completed"));
  await app.waitForText(row("artifact"), "Quarterly report");
});

test("the tenant, the extensions and the send options go with the message", async (t) => {
  const files = {};
  const { app, agent } = await windowWithAgent(t, startMockAgent(completes, files));
  const capabilities = { streaming: true, extensions: [{ uri: "urn:test:declared" }] };
  files["/card.json"] = cardFor(agent.url, { capabilities });
  await app.waitForText(PANE, "Mock agent");
  await enterAddress(app, `${agent.url}/card.json`);
  await app.click(button("Activate"));
  await app.find(button("Deactivate"));

  await choose(app, "Interface", "Connection settings…");
  await app.find(`${DIALOG} ${labelled("urn:test:declared")}:checked`);
  await submitDialog(app, { Tenant: "acme", "Other extensions": "urn:test:typed" });
  await app.click(labelled("Send options"));
  await submitDialog(app, {
    "Accepted output": "text/plain, image/png",
    "History length": "0",
    "Reference tasks": "t-7",
  });
  await app.waitForText(labelled("Send options"), "3");

  await send(app, "go");
  await app.find(taskIn("completed"));
  await lastRequest(app, "Headers", /a2a-extensions: urn:test:declared, ?urn:test:typed/i);
  const { params } = JSON.parse(await lastRequest(app, "Raw", /^\{.*SendStreamingMessage/));
  assert.equal(params.tenant, "acme");
  assert.deepEqual(params.message.referenceTaskIds, ["t-7"]);
  assert.deepEqual(params.configuration.acceptedOutputModes, ["text/plain", "image/png"]);
  assert.equal(params.configuration.historyLength, 0);
});

test("the extended card replaces the public one", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("python-0.2"));
  await app.waitForText(".skill", "report");
  const countSkills = async () => Number((await app.texts(".card-skills-heading h2"))[0].match(/\d+/));
  const publicSkills = await countSkills();
  await app.click(button("Get extended card"));
  await app.waitForText(".card-byline .pill", "extended card");
  assert.equal(await countSkills(), publicSkills + 1);
});
