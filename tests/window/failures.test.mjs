// Whatever goes wrong, the window says why, shows what came back, and keeps what had arrived.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { freePort } from "../support/processes.mjs";
import { enterAddress, row, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";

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
