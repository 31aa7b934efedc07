// Finding, renaming, deleting, following and reopening recordings.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { startLens } from "../support/cli.mjs";
import { startMockAgent } from "../support/mock-agent.mjs";
import { button, labelled } from "../support/window.mjs";
import { CONVERSATION, echo, row, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { gone, submitDialog } from "./controls.mjs";
import { REWOUND } from "./replaying.mjs";

const SEARCH = labelled("Search all recordings");
const ENTRY = ".recording-row";

function listed(app, ...titles) {
  return app.waitFor(
    `the list ${titles}`,
    (titles) =>
      [...document.querySelectorAll(".recording-name strong")].map((name) => name.textContent).join() === titles,
    titles.join(),
  );
}

test("a search for Chinese text opens the recording where it was said", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await echo(app, "first");
  await echo(app, "明天台北會下雨嗎");
  await echo(app, "afterwards");
  await app.click(button("New conversation"));
  await app.waitForText(CONVERSATION, "No messages yet");
  await send(app, "fail");
  await app.find(taskIn("failed"));

  await app.click(button("Library"));
  await listed(app, "fail", "echo first");
  assert.deepEqual(await app.texts(`${ENTRY} [data-state]`), ["failed", "completed"]);
  await app.waitForText(ENTRY, "Reference agent");
  await app.fill(SEARCH, "高雄");
  await app.waitForText(labelled("Recordings"), "No recording matches");
  await app.fill(SEARCH, "台北");
  await listed(app, "echo first");
  assert.deepEqual(await app.texts(`${ENTRY} mark`), ["台北"]);

  await app.click(`${ENTRY} mark`);
  await app.find(REWOUND);
  assert.doesNotMatch(await app.waitForText(CONVERSATION, "明天台北會下雨嗎"), /afterwards/);
});

test("the open recording is renamed, deleted and brought back", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  const inFolder = (name) => readdirSync(join(app.home, name)).filter((file) => file.endsWith(".a2alens"));
  await echo(app, "keep me");
  await app.click(button("Library"));
  await app.click(button("Rename echo keep me"));
  await submitDialog(app, { Title: "週報" });
  await listed(app, "週報");
  await app.waitForText(".sidebar-recording", "週報");

  const files = inFolder("recordings");
  await app.click(button("Delete 週報"));
  await app.waitForText(labelled("Recordings"), "No recordings yet");
  const [day] = readdirSync(join(app.home, "recordings/trash"));
  assert.deepEqual([inFolder("recordings"), inFolder(join("recordings/trash", day))], [[], files]);

  await app.click(button("Undo"));
  await listed(app, "週報");
  await gone(app, ".banner");
  await app.click(`${ENTRY} strong`);
  await app.waitForText(row("artifact"), "keep me");
  assert.ok(existsSync(join(app.home, "recordings", files[0])));
});

test("a recording that the command line is writing is followed live", async (t) => {
  let stream;
  const agent = await startMockAgent((reply) => {
    stream = reply.begin().artifact("first", [{ text: "So far" }]);
  });
  t.after(agent.stop);
  const app = await windowFor(t);
  const folder = join(app.home, "recordings");
  mkdirSync(folder, { recursive: true });
  const cli = startLens("send", "-a", agent.url, "--text", "go", "--stream", "--record", join(folder, "cli.a2alens"));
  t.after(() => cli.child.kill("SIGKILL"));

  await app.click(".sidebar-recording");
  await app.click(button("Conversation"));
  await app.waitForText(row("artifact"), "So far");
  await app.click(button("Library"));
  await app.waitForText(`${ENTRY} .pill`, "live");
  await app.click(`${ENTRY} strong`);

  stream.artifact("second", [{ text: "And the rest" }]).complete();
  await app.waitForText(row("artifact"), "And the rest");
  await app.find(taskIn("completed"));
  assert.equal((await cli.done).code, 0);
  await gone(app, ".sidebar-recording .dot");
});

test("a reopened conversation is continued, and a saved agent keeps the tab", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await send(app, "ask");
  await app.find('[data-connection="waitingForYou"]');

  await app.restart();
  await app.find('[data-target="answer"]');
  await send(app, "Ada");
  await app.waitForText(row("artifact"), "Hello, Ada!");
  await app.find(taskIn("completed"));
  assert.equal((await app.findAll(row("heading"))).length, 1);

  await app.click(button("Library"));
  await app.click(".sidebar-agent .sidebar-item");
  await app.find(labelled("Message"));
  assert.deepEqual(await app.texts(`${labelled("Views")} [aria-selected="true"]`), ["Conversation"]);
});
