// Taps and programs that are started from the window, and sharing what they recorded.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lens, scratch, scratchFile } from "../support/cli.mjs";
import { filePart, startMockAgent } from "../support/mock-agent.mjs";
import { freePort, isRunning } from "../support/processes.mjs";
import { scriptedAgent } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { CONVERSATION, row, saveAs, windowFor } from "../support/workbench.mjs";
import { choose, DIALOG, gone, SUBMIT, submitDialog } from "./controls.mjs";

const CONTENTS = `${labelled("What goes in")}[aria-busy="false"]`;

/** A client that knows nothing of A2A Lens, and goes by the proxy variables as curl and Python do. */
const CLIENT = `
import json, os, sys, time, urllib.request
message = {"messageId": "m2", "role": "ROLE_USER", "parts": [{"text": "Name a tree"}]}
call = {"jsonrpc": "2.0", "id": 1, "method": "SendStreamingMessage", "params": {"message": message}}
request = urllib.request.Request(sys.argv[1], json.dumps(call).encode(), {"Content-Type": "application/json"})
urllib.request.urlopen(request).read()
print(f"<b>called</b> as {os.getpid()}", flush=True)
time.sleep(120)
`;

test("capturing from the window", async (t) => {
  const florist = await startMockAgent((reply) =>
    reply
      .begin()
      .artifact("flower", [{ text: "Tulip" }, filePart("care.txt", "text/plain", "Water it.")])
      .complete(),
  );
  const forester = await startMockAgent((reply) =>
    reply
      .begin()
      .artifact("tree", [{ text: "Larch" }])
      .complete(),
  );
  t.after(() => Promise.all([florist.stop(), forester.stop()]));
  const app = await windowFor(t);
  const port = await freePort();
  const tap = `http://127.0.0.1:${port}`;

  await t.test("a tap on its agent's own port is refused in the dialog, and leaves no recording", async () => {
    await app.click(button("Capture"));
    await app.fill(labelled("Agent’s URL"), florist.url);
    await app.fill(labelled("Tap’s port"), new URL(florist.url).port);
    await app.click(SUBMIT);
    await app.waitForText(`${DIALOG} [role="alert"]`, "the tap's own port");
    assert.deepEqual(await app.findAll(".sidebar-recording"), []);
  });

  await t.test("a tap records another client's call", async () => {
    await submitDialog(app, { "Tap’s port": String(port) });
    await app.waitForText('.capture[data-source="tap"]', `127.0.0.1:${port}`);
    await app.waitForText(CONVERSATION, "Calls appear here as they are captured");
    await app.click(button("Copy the tap’s address"));
    await app.waitForText('[role="status"]', `Copied ${tap}`);
    assert.match((await lens("send", "-a", tap, "--stream", "--text", "Name a flower")).stdout, /Tulip/);
    await app.waitForText(row("artifact"), "Tulip");
  });

  await t.test("a program feeds the same recording, shows its output and is stopped", async () => {
    scratchFile("my client.py", CLIENT);
    await app.click(button("Capture"));
    await app.click(labelled("Run a program"));
    await submitDialog(app, { Command: `python3 "my client.py" ${forester.url}/`, "In folder": scratch });
    await app.waitForText(row("artifact"), "Larch");
    await app.waitForText(row("artifact"), "Tulip");
    assert.equal((await app.findAll(".sidebar-recording")).length, 1);

    await app.click(button("Show the output"));
    const pid = Number((await app.waitForText(labelled("Output"), /<b>called<\/b> as \d+/)).match(/\d+/)[0]);
    await app.type(labelled("Output"), Key.escape);
    assert.ok(isRunning(pid));
    await app.click(button("Stop the program"));
    await gone(app, '.capture[data-source="program"]');
    await waitFor("the program to end", () => !isRunning(pid));
  });

  await t.test("a program that has ended says how", async () => {
    await app.click(button("Capture"));
    await app.click(labelled("Run a program"));
    await submitDialog(app, { Command: 'python3 -c "exit(3)"' });
    await app.waitForText('.capture[data-source="program"]', "exit status: 3");
    await app.click(button("Remove from the list"));
    await gone(app, '.capture[data-source="program"]');
  });

  await t.test("a stopped tap closes its port", async () => {
    await app.click(button("Stop the tap"));
    await gone(app, ".capture");
    await waitFor("the port to close", async () => (await lens("card", "get", "-a", tap)).code === 3);
  });

  await t.test("the page's dialog shows what goes in before saving", async () => {
    await choose(app, "Share", "Share as a web page…");
    const contents = await app.waitForText(CONTENTS, "no frames or headers · no notes");
    for (const named of [florist.url, forester.url, "care.txt"]) assert.ok(contents.includes(named), named);
    const [plain, full] = [join(scratch, "plain.html"), join(scratch, "full.html")];
    await app.click(SUBMIT);
    await saveAs(app, plain);

    await choose(app, "Share", "Share as a web page…");
    await app.click(labelled("Frames and headers"));
    await app.waitForText(CONTENTS, /\d+ frames/);
    await app.click(SUBMIT);
    await saveAs(app, full);
    assert.ok(statSync(full).size > statSync(plain).size);
  });

  await t.test("the same spans go to a file and to a collector", async (t) => {
    const path = join(scratch, "spans.json");
    await choose(app, "Share", "Export OTLP…");
    await app.click(SUBMIT);
    await saveAs(app, path);
    const saved = JSON.parse(readFileSync(path));
    assert.equal(saved.resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans)).length, 2);

    const collector = await scriptedAgent(t, (call) => call.json({}), null);
    await choose(app, "Share", "Export OTLP…");
    await choose(app, "Export to", "A collector");
    await submitDialog(app, { "Collector’s URL": collector.url });
    assert.deepEqual(
      collector.calls.map(({ request, body }) => [request.url, JSON.parse(body)]),
      [["/v1/traces", saved]],
    );
  });
});
