import assert from "node:assert/strict";
import { test } from "node:test";
import { startLoadAgent, startReferenceAgent } from "../support/agents.mjs";
import { during } from "../support/servers.mjs";
import { button, labelled } from "../support/window.mjs";
import {
  CONVERSATION,
  decodedImage,
  drawnPage,
  enterAddress,
  playDemo,
  row,
  send,
  taskIn,
  windowFor,
  windowWithAgent,
} from "../support/workbench.mjs";
import { FRAME } from "./controls.mjs";

test("the demo asks a question, and any answer gives the report", async (t) => {
  const app = await windowFor(t);
  await playDemo(app, "Whichever you like");
  assert.ok((await decodedImage(app)).every((side) => side > 0));
  assert.ok((await drawnPage(app)).ink > 0);
  await app.find('.pinned-heading [data-state="completed"]');
  assert.deepEqual(
    await app.run(() =>
      [...document.querySelectorAll(".lane")].map((lane) => lane.querySelector(".lane-span:last-of-type").textContent),
    ),
    ["completed", "completed", "failed", "completed", "completed"],
  );
  await app.click('(//*[@class="lane-title clip"])[last()]');
  await app.waitForText(`${row("heading")}:has(${labelled("Asked by Market Analyst")})`, "Reviewer");
});

test("selecting a row shows the frame that it came from", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await send(app, "hello");
  await app.find(taskIn("completed"));

  await app.click(`${row("artifact")} time`);
  await app.waitForText(`${FRAME} [role="tree"]`, "artifactUpdate");
  await app.click(button("Raw"));
  await app.waitForText(`${FRAME} pre`, /^data: \{"jsonrpc".*Hello\. END-OF-RUN/);

  await app.click(`${row("message")} time`);
  const request = JSON.parse(await app.waitForText(`${FRAME} pre`, "SendStreamingMessage"));
  assert.equal(request.params.message.parts[0].text, "hello");
});

test("one agent answers while another is still working", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  const other = await during(t, startLoadAgent("0.3"));
  await send(app, "slow 300");
  await app.find(taskIn("working"));

  await enterAddress(app, other.url);
  await app.find('[placeholder^="Message Load agent"]');
  await send(app, "hello");
  await app.find(taskIn("completed"));
  assert.deepEqual(await app.texts(`${row("heading")} [data-state]`), ["working", "completed"]);
  assert.equal((await app.findAll(`${row("heading")} [data-connection="streaming"]`)).length, 1);
});

test("50,000 statuses keep the document small, and both ends can be reached", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  const countElements = () => app.run(() => document.querySelectorAll("*").length);
  await send(app, "statuses 50000");
  await app.waitForText(row("message"), "END-OF-RUN");
  assert.ok((await countElements()) < 2000);
  await app.waitForText('.pinned-heading:has([data-state="completed"])', "statuses 50000");

  await app.run((list) => list.scrollTo(0, 0), await app.find(`${CONVERSATION}[role="region"]`));
  await app.waitForText(row("message"), "0000001");
  assert.deepEqual(await app.findAll(".pinned-heading"), []);
  assert.ok((await countElements()) < 2000);
});

test("the mouse wheel scrolls", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await send(app, "chunks 2000");
  await app.waitForText(CONVERSATION, "END-OF-RUN");
  const WHEEL_UP = 4;
  await app.xdotool("mousemove", 600, 400, "click", "--repeat", 5, WHEEL_UP);
  await app.find(button("Jump to the end"));
});
