// A connection that fails is explained, and mended with one click.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { startScriptedAgent } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { button } from "../support/window.mjs";
import { enterAddress, MESSAGE, row, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { cardFor, completes, gone, INTERFACE, PANE } from "./controls.mjs";

const FIXES = ".fixes button";
const trimmed = (texts) => texts.map((text) => text.trim());

/** An agent that has no card anywhere, and answers every call with a bare message. */
function startCardlessAgent() {
  const result = { message: { messageId: "m-1", role: "ROLE_AGENT", parts: [{ text: "No card needed" }] } };
  return startScriptedAgent((call) => (call.method ? call.result(result) : call.response.writeHead(404).end()), null);
}

test("an endpoint with no card is used after one click", async (t) => {
  const { app, agent } = await windowWithAgent(t, startCardlessAgent());
  await app.find(FIXES);
  assert.deepEqual(await app.texts(".attempts code.clip"), [
    `${agent.url}/.well-known/agent-card.json`,
    `${agent.url}/.well-known/agent.json`,
  ]);
  assert.deepEqual(await app.texts(".attempts [data-tone]"), ["HTTP 404", "HTTP 404"]);

  await app.click(button("Use it as a JSON-RPC endpoint with no card"));
  await app.waitForText(PANE, "This agent is used without a card");
  await send(app, "hello");
  await app.waitForText(row("message"), "No card needed");

  await app.restart();
  await app.waitForText(INTERFACE, "A2A 1.0 · JSON-RPC");
  await app.find(MESSAGE);
});

test("a card that names a container's address is shown, and the host that served it is offered", async (t) => {
  const container = "http://172.17.0.2:8000/a2a";
  const agent = await during(t, startMockAgent(completes, { "/card.json": cardFor(container) }));
  const app = await windowFor(t);
  await enterAddress(app, `${agent.url}/card.json`);
  await app.waitForText(`${PANE} .problem`, "Nothing was sent there");
  await app.waitForText(`${PANE} h1`, "Carded agent");
  assert.deepEqual(trimmed(await app.texts(FIXES)), [`Call ${agent.url}/a2a instead`, `Call ${container} anyway`]);

  await app.click(button(`Call ${agent.url}/a2a instead`));
  // No message is sent until the window shows that it would stay on this machine.
  await app.find(`${INTERFACE}[title="${agent.url}/a2a"]`);
  await gone(app, `${PANE} .problem`);
  await send(app, "go");
  await app.find(taskIn("completed"));
  assert.equal(agent.requests.at(-1), "/a2a");
});

test("a fix in the conversation resends nothing, and a safe retry is only a warning", async (t) => {
  const redirects = [302, 307];
  const answer = (reply) => {
    const status = redirects.shift();
    return status ? reply.response.writeHead(status, { location: `/after-${status}` }).end() : completes(reply);
  };
  const { app, agent } = await windowWithAgent(t, startMockAgent(answer));
  const calls = () => agent.requests.filter((path) => !path.includes(".well-known"));
  await send(app, "first");
  await app.click(button(`Call ${agent.url}/after-302 instead`));
  await app.waitForText('[role="status"]', "Your message was not resent");
  assert.deepEqual(calls(), ["/"]);

  await send(app, "second");
  await app.find(taskIn("completed"));
  await app.find(`${row("problem")} .problem[data-tone="amber"]`);
  assert.deepEqual(calls(), ["/", "/after-302", "/after-307"]);
});
