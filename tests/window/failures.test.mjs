// Whatever goes wrong, the window says why, shows what came back, and keeps what had arrived.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { freePort } from "../support/processes.mjs";
import { startScriptedAgent, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { button, labelled } from "../support/window.mjs";
import { enterAddress, MESSAGE, row, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { completes, DIALOG, gone, SUBMIT } from "./controls.mjs";

async function windowAfterAnswer(t, answer) {
  const { app } = await windowWithAgent(t, startMockAgent(answer));
  await send(app, "go");
  return app;
}

/** Waits for a problem, which must come with a remedy. */
async function shownProblem(app, container = row("problem")) {
  await app.waitForText(`${container} .problem > .muted`, /\w/);
  const [text] = await app.texts(`${container} .problem`);
  return text;
}

test("a port where nothing listens", async (t) => {
  const app = await windowFor(t);
  await enterAddress(app, `127.0.0.1:${await freePort()}`);
  assert.match(await shownProblem(app, '[role="tabpanel"]'), /refused|nothing is listening/i);
});

test("an HTML error page", async (t) => {
  const page = "<html><body><h1>Upstream is down</h1></body></html>";
  const app = await windowAfterAnswer(t, ({ response }) =>
    response.writeHead(502, { "content-type": "text/html" }).end(page),
  );
  assert.match(await shownProblem(app), /HTTP 502/);
  assert.deepEqual(await app.texts(`${row("problem")} pre`), [page]);
});

test("a broken event in a stream that goes on", async (t) => {
  const app = await windowAfterAnswer(t, (reply) =>
    reply
      .begin()
      .artifact("first", [{ text: "Before the break" }])
      .raw('data: {"result": oops\n\n')
      .artifact("second", [{ text: "After the break" }])
      .complete(),
  );
  await app.find(taskIn("completed"));
  assert.match(await shownProblem(app), /\{"result": oops/);
  assert.deepEqual(await app.texts(`${row("artifact")} .text-block`), ["Before the break", "After the break"]);
});

test("a stream that is cut while the task works", async (t) => {
  const app = await windowAfterAnswer(t, (reply) =>
    reply
      .begin()
      .artifact("draft", [{ text: "So far so good" }])
      .cut(),
  );
  await app.find(`${row("heading")} [data-connection="cut"]`);
  assert.match(await shownProblem(app), /stream was cut.*HTTP 200.*connection broke/);
  assert.deepEqual(await app.texts(`${row("heading")} [data-state]`), ["working"]);
  assert.deepEqual(await app.texts(`${row("artifact")} .text-block`), ["So far so good"]);
});

test("a long error page is one click away", async (t) => {
  const page = "<p>Upstream is down</p>\n".repeat(20).trim();
  const app = await windowAfterAnswer(t, ({ response }) => response.writeHead(502).end(page));
  assert.doesNotMatch(await shownProblem(app), /<p>/);
  await app.click(button("What came back"));
  assert.equal(await app.waitForText(`${row("problem")} pre`, "Upstream"), page);
});

test("a message that never reached the agent marks it in the sidebar, and is sent again with one click", async (t) => {
  const answer = (call) => call.stream({ task: task("COMPLETED") });
  const { app, agent } = await windowWithAgent(t, startScriptedAgent(answer));
  await app.find('.sidebar-agent [data-tone="green"]');
  agent.stop();
  await send(app, "my careful message");
  await app.waitForText('.sidebar-agent:has([data-tone="red"])', "failed");
  await app.find(button("Send again"));

  const restarted = await during(t, startScriptedAgent(answer, undefined, Number(new URL(agent.url).port)));
  await app.click(button("Send again"));
  await app.find(taskIn("completed"));
  assert.deepEqual(
    restarted.calls.map(({ params }) => params.message.parts[0].text),
    ["my careful message"],
  );
});

test("a failure's notice leaves Send free, and goes when a message is sent or its time is up", async (t) => {
  const { app } = await windowWithAgent(t, startMockAgent(completes));
  async function connectInVain() {
    await enterAddress(app, "{ not a card");
    return app.find('.notice[role="alert"]');
  }
  await app.resize(1024, 700);
  await send(app, "first");
  await connectInVain();
  await app.fill(MESSAGE, "second");
  const isOnTop = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const points = [
      [left + 4, top + 4],
      [right - 4, bottom - 4],
    ];
    return points.every((point) => control.contains(document.elementFromPoint(...point)));
  };
  assert.ok(await app.run(isOnTop, await app.find(labelled("Send"))));
  await send(app, "second");
  assert.deepEqual(await app.findAll(".notice"), []);

  await app.run((notice) => notice.getAnimations()[0].finish(), await connectInVain());
  await gone(app, ".notice");
});

test("a dialog's failure is shown in it, and leaves with it", async (t) => {
  const app = await windowFor(t);
  await app.click(button("Paste a card"));
  await app.fill(labelled("Card JSON"), "{ not a card");
  await app.click(SUBMIT);
  assert.match(await shownProblem(app, DIALOG), /not valid JSON/);
  assert.deepEqual(await app.findAll(".notice"), []);
  await app.click(button("Cancel"));
  await gone(app, DIALOG);
  assert.deepEqual(await app.findAll('[role="alert"]'), []);
});
