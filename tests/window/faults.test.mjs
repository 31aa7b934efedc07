// The window when it is killed, closed, short of disk, one of two, or given damaged settings.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desktopBinary } from "../support/binaries.mjs";
import { json, lens, scratchFile, scratchFolder, texts } from "../support/cli.mjs";
import { countAloud, counted, heedingPermissions, oneTo, seededRandom, withFullDisk } from "../support/faults.mjs";
import { freePort, isRunning } from "../support/processes.mjs";
import { card, scriptedAgent } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, labelled, openWindow } from "../support/window.mjs";
import { enterAddress, newConversation, row, send, taskIn, windowFor } from "../support/workbench.mjs";
import { submitDialog } from "./controls.mjs";

const ALERT = '[role="alert"]';

const newHome = () => scratchFolder("home");
const counter = (t, count, padding, name = "Counter") =>
  scriptedAgent(
    t,
    (call) => countAloud(call, count, padding),
    (origin) => card(`${origin}/`, { name }),
  );

/** Oldest first. */
const inLibrary = (home) =>
  readdirSync(join(home, "recordings"))
    .sort()
    .map((name) => join(home, "recordings", name));
const recordings = (home) => inLibrary(home).filter((path) => path.endsWith(".a2alens"));

/** Reads the rows in one step, since a stream replaces them all the time. */
async function lastWordShown(app) {
  const read = (rows) => [...document.querySelectorAll(rows)].map((row) => `${row.textContent} `).join("");
  return Math.max(0, ...counted(await app.run(read, row("artifact"))));
}

async function assertKept(file, lastShown) {
  const kept = counted(texts((await json("show", file)).tasks[0].artifacts[0].parts).join(""));
  assert.ok(lastShown > 0 && kept.length >= lastShown, `${kept.length} words were kept of ${lastShown} shown`);
  assert.deepEqual(kept, oneTo(kept.length));
}

test("what was shown is there again after a kill in the middle of a stream", async (t) => {
  const agent = await counter(t, 1e6);
  const app = await windowFor(t, { args: [agent.url] });
  const random = seededRandom(20_270_104);
  for (const trial of oneTo(3)) {
    await send(app, "count");
    await waitFor("the first word", () => lastWordShown(app));
    await sleep(500 * random());
    const shown = await lastWordShown(app);
    await app.restart();
    await waitFor(`word ${shown} in trial ${trial}`, async () => (await lastWordShown(app)) >= shown);
    await assertKept(recordings(app.home).at(-1), shown);
    await newConversation(app);
  }
});

test("a full disk stops the stream and says so, and what was shown is kept", async (t) => {
  // The webview's shared memory counts as files too, so the limit cannot be much lower.
  const binary = withFullDisk(desktopBinary, 12 << 20);
  const agent = await scriptedAgent(t, (call) => {
    const comment = `: ${"padding ".repeat(8000)}\n\n`;
    const padding = setInterval(() => call.response.write(comment), 5);
    call.response.on("close", () => clearInterval(padding));
    return countAloud(call, 1e6);
  });
  const app = await windowFor(t, { args: [agent.url], program: { binary } });
  await send(app, "count");
  await app.waitForText("body", /Could not write the recording.*disk has room/s);
  await waitFor("the stream to be let go", () => agent.calls[0].response.destroyed);
  await assertKept(recordings(app.home)[0], await lastWordShown(app));
});

test("a read-only home says so, and stays as it was", async (t) => {
  const [agent, home] = [await counter(t, 3), newHome()];
  chmodSync(home, 0o500);
  const binary = heedingPermissions(desktopBinary);
  const app = await windowFor(t, { env: { A2A_LENS_HOME: home }, program: { binary } });
  await enterAddress(app, agent.url);
  await app.waitForText(ALERT, /Could not start a recording.*Permission denied/s);
  assert.deepEqual(readdirSync(home), []);
});

test("two windows on one home keep each other's agents and recordings", async (t) => {
  const home = newHome();
  const names = ["Ada", "Grace"];
  const apps = await Promise.all(names.map(() => windowFor(t, { env: { A2A_LENS_HOME: home } })));
  await Promise.all(
    apps.map(async (app, index) => {
      await enterAddress(app, (await counter(t, 200, "", names[index])).url);
      await send(app, `count for ${names[index]}`);
      await app.find(taskIn("completed"));
    }),
  );
  for (const app of apps) for (const name of names) await app.waitForText(".sidebar-recording", `count for ${name}`);
  const { agents } = JSON.parse(readFileSync(join(home, "settings.json")));
  assert.deepEqual([agents.map(({ name }) => name).sort(), recordings(home).length], [names, 2]);
  for (const file of recordings(home)) await assertKept(file, 200);
});

test("damaged settings are named and left alone, and the window still works", async (t) => {
  const [agent, home] = [await counter(t, 3), newHome()];
  const damaged = '{"agents": [{"address": "localhost:9999", "na';
  for (const name of ["settings.json", "window.json"]) writeFileSync(join(home, name), damaged);
  const app = await windowFor(t, { env: { A2A_LENS_HOME: home } });
  await app.waitForText(ALERT, /settings\.json.*Correct the file or delete it/s);
  await enterAddress(app, agent.url);
  await send(app, "count");
  await app.find(taskIn("completed"));
  assert.equal(readFileSync(join(home, "settings.json"), "utf8"), damaged);
  await assertKept(recordings(home)[0], 3);
});

for (const [how, byClosing] of [
  ["closing the window", true],
  ["SIGTERM", false],
]) {
  test(`${how} ends its tap, its program and that program's own, and leaves one file`, async (t) => {
    const [agent, folder, port] = [await counter(t, 3), newHome(), await freePort()];
    const app = await openWindow();
    t.after(() => app.close());
    await app.click(button("Capture"));
    await submitDialog(app, { "Agent’s URL": agent.url, "Tap’s port": String(port) });
    const call = () => lens("send", "-a", `http://127.0.0.1:${port}`, "--text", "count", "--stream");
    assert.equal((await call()).code, 0);

    const script = scratchFile("parent.sh", "sleep 120 & echo $$ $! > pids.part; mv pids.part pids; wait");
    await app.click(button("Capture"));
    await app.click(labelled("Run a program"));
    await submitDialog(app, { Command: `sh ${script}`, "In folder": folder });
    await waitFor("the program", () => existsSync(join(folder, "pids")));
    const pids = readFileSync(join(folder, "pids"), "utf8").split(" ").map(Number);
    assert.deepEqual(pids.map(isRunning), [true, true]);

    await app.quit({ byClosing });
    await waitFor("the programs to end", () => !pids.some(isRunning));
    await waitFor("the tap to close", async () => (await call()).code === 3);
    await waitFor("the recording to be one file", () => inLibrary(app.home).length === 1);
    await assertKept(recordings(app.home)[0], 3);
  });
}
