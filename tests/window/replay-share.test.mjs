// The Share menu, and opening files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { startTap } from "../support/capture.mjs";
import { json, lens, newRecording, recorded, scratch, scratchFile, texts } from "../support/cli.mjs";
import { harFile } from "../support/har.mjs";
import { startMockAgent } from "../support/mock-agent.mjs";
import { freePort } from "../support/processes.mjs";
import { envelope, sendRequest, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, labelled } from "../support/window.mjs";
import {
  CONVERSATION,
  enterAddress,
  pickFile,
  row,
  saveAs,
  send,
  taskIn,
  windowFor,
  windowWithAgent,
} from "../support/workbench.mjs";
import { choose, DIALOG, gone, submitDialog } from "./controls.mjs";
import { askAndAnswer, REWOUND } from "./replaying.mjs";

const VERDICT = `${labelled("Comparison")} [role="status"]`;

const saying = (text) => startMockAgent((reply) => reply.begin().artifact("report", [{ text }]).complete());

test("running again on the same agent shows no differences", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await askAndAnswer(app, "Ada");
  await choose(app, "Share", "Run again…");
  await submitDialog(app, {});
  await app.waitForText('.sidebar-recording[aria-current="true"]', "ask (again)");
  await app.click(button("Compare with the original"));
  await app.waitForText(VERDICT, "No differences");
  await app.waitForText(".compare-row", "Hello, Ada!Hello, Ada!");
  await app.waitForText(".compare-titles", /ask.*ask \(again\)/);
});

test("running again on another agent shows what differs", async (t) => {
  const { app } = await windowWithAgent(t, saying("Revenue grew 18% here."));
  const other = await during(t, saying("Revenue fell 18% here."));
  await send(app, "report");
  await app.find(taskIn("completed"));
  await choose(app, "Share", "Run again…");
  await submitDialog(app, { "Send to": other.url });
  await app.find(button("Compare with the original"));

  await choose(app, "Share", "Compare with…");
  await app.click(`${DIALOG} .recording-row > :enabled`);
  await app.waitForText(VERDICT, /^1 difference$/);
  await app.find(".compare-row mark");
  assert.deepEqual(await app.texts(".compare-row mark"), ["fell", "grew"]);
  await app.waitForText(".compare-label", "States");
  await app.click(labelled("Only differences"));
  await gone(app, '[data-differs="false"][data-heading="false"]');
  assert.deepEqual(await app.texts(".compare-label"), ["Task", "Artifact reportdiffers"]);

  await app.click('//mark[.="grew"]');
  await app.waitForText(row("artifact"), "Revenue grew");
  await app.find(REWOUND);
});

test("a stand-in answers for an agent that is gone, until it is stopped", async (t) => {
  const { app, agent } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await askAndAnswer(app, "Ada");
  await agent.stop();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  await choose(app, "Share", "Serve as stand-in…");
  await choose(app, "Answer", "At once");
  await submitDialog(app, { Port: String(port) });
  await app.waitForText(".sidebar-stand-in", url);
  await app.click(button("Copy the address"));
  await app.waitForText('[role="status"]', `Copied ${url}`);

  await app.click(button("Connect to the stand-in"));
  await app.waitForText(CONVERSATION, "No messages yet");
  await askAndAnswer(app, "Ada");
  await send(app, "something else");
  await app.waitForText(CONVERSATION, "matches no recorded turn");

  await app.click(button("Stop serving"));
  await gone(app, ".sidebar-stand-in");
  await waitFor("the port to close", async () => (await lens("card", "get", "-a", url)).code === 3);
});

test("a HAR given as the argument is imported, with a report", async (t) => {
  const url = "http://127.0.0.1:9/";
  const har = harFile([
    { method: "GET", url: `${url}menu.json`, reply: [] },
    { url, sent: sendRequest("Name a flower"), reply: envelope({ task: task("COMPLETED", "Tulip") }) },
  ]);
  const app = await windowFor(t, { args: [har] });
  await app.waitForText(".banner", "Imported 1 exchange into the library. Skipped 1 request that is not A2A.");
  await app.waitForText(row("artifact"), "Tulip");
  await app.waitForText(".sidebar-recording", "Name a flower");
});

test("a saved copy and an exported HAR are opened by the dialog, and a foreign file is refused", async (t) => {
  const { app } = await windowWithAgent(t, saying("Tulip"));
  await send(app, "Name a flower");
  await app.find(taskIn("completed"));
  const [copy, har] = [join(scratch, "copy.a2alens"), join(scratch, "export.har")];
  await choose(app, "Share", "Save a copy…");
  await saveAs(app, copy);
  assert.deepEqual(texts((await json("show", copy)).tasks[0].artifacts[0].parts), ["Tulip"]);
  await choose(app, "Share", "Export HAR…");
  await saveAs(app, har);
  assert.equal(JSON.parse(readFileSync(har)).log.entries.length, 2);

  async function open(path) {
    await app.click(button("Open a file"));
    await pickFile(app, path);
  }
  await open(har);
  await app.waitForText(".banner", "Imported 2 exchanges");
  await open(copy);
  await gone(app, ".banner");
  await app.waitForText(row("artifact"), "Tulip");
  await open(scratchFile("notes.txt", "Some notes\n"));
  await app.waitForText('[role="alert"]', "notes.txt");
});

test("a colleague's file gains nothing from connecting to another agent", async (t) => {
  const [theirs, own] = await Promise.all(["Theirs", "Own"].map((text) => during(t, saying(text))));
  const { file } = await recorded("send", "-a", theirs.url, "--stream", "--text", "go");
  const before = await json("show", file);
  const app = await windowFor(t, { args: [file] });
  await app.waitForText(row("artifact"), "Theirs");
  await enterAddress(app, own.url);
  await app.find('[role="tabpanel"][aria-label="Card"]');
  await send(app, "go");
  assert.doesNotMatch(await app.waitForText(CONVERSATION, "Own"), /Theirs/);
  assert.deepEqual(await json("show", file), before);
});

test("agents of one name are numbered, in findings too, and one behind a tap is offered as a stand-in", async (t) => {
  const [first, second] = await Promise.all(["One", "Two"].map((text) => during(t, saying(text))));
  const file = newRecording();
  await lens("card", "get", "-a", first.url, "--record", file);
  const tap = await startTap(t, second.url, file);
  await lens("send", "-a", tap.url, "--stream", "--text", "go", "--record", file);
  await tap.finish();
  const app = await windowFor(t, { args: [file] });
  await app.waitForText(row("heading"), / #2/);
  await app.click('//*[@role="tab"][starts-with(., "Findings")]');
  await app.waitForText(".finding-sample", / #2: /);
  await choose(app, "Share", "Serve as stand-in…");
  await app.waitForText(labelled("Turns with"), / #2/);
});
