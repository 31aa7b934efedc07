import assert from "node:assert/strict";
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { startScriptedAgent, task } from "../support/scripted-agent.mjs";
import { button, Key, labelled, openWindow } from "../support/window.mjs";
import { enterAddress, MESSAGE, send, taskIn } from "../support/workbench.mjs";
import { COMMAND, DIALOG, findCommand, gone, runCommand } from "./controls.mjs";

const ADDRESS = labelled("Agent address");
const edge = (pane) => labelled(`Resize the ${pane}`);

let app;
let agent;
before(async () => {
  agent = await startScriptedAgent((call) => call.stream({ task: task("COMPLETED", "Lisbon is sunny") }));
  app = await openWindow();
});
after(async () => {
  agent.stop();
  await app.close();
});

const focusIsOn = (selector) => app.find(`${selector}:focus`);
const tabIs = (name) => app.waitForText(`${labelled("Views")} [aria-selected="true"]`, name);
const paneSizes = () =>
  app.run(() => [
    document.querySelector(".sidebar").offsetWidth,
    document.querySelector(".inspector").offsetWidth,
    document.querySelector(".timeline").offsetHeight,
  ]);

test("the palette offers only what applies, and gives the focus back", async () => {
  await focusIsOn(ADDRESS);
  await findCommand(app, "", "Try the demo");
  await app.press(Key.down);
  await app.waitForText('.palette [aria-selected="true"]', "Watch a team");
  await app.fill(COMMAND, "sign in…");
  await app.waitForText(".palette-empty", "Nothing matches");
  await app.press(Key.enter + Key.escape);
  await focusIsOn(ADDRESS);
});

test("tabs, dialogs and the theme are reached by name and by keys", async () => {
  await enterAddress(app, agent.url);
  await send(app, "weather report");
  await app.find(taskIn("completed"));
  for (const tab of ["Tasks", "Flow", "Wire", "Findings", "Card"]) {
    await runCommand(app, `${tab} tab`);
    await tabIs(tab);
  }
  await app.press(`${Key.control}5${Key.release}`);
  await tabIs("Wire");
  await app.press(`${Key.control}i${Key.release}`);
  await focusIsOn(MESSAGE);

  await runCommand(app, "login", "Sign in");
  await app.waitForText(`${DIALOG} h2`, "Sign in");
  await app.press(Key.escape);
  await focusIsOn(MESSAGE);

  await runCommand(app, "dark", "Dark theme");
  await app.find(`[data-theme="dark"] ${labelled("Dark theme")}[aria-pressed="true"]`);
});

test("a command has run by the time that the palette is gone", async () => {
  await findCommand(app, "Light theme");
  const [isOpen, theme] = await app.run(
    async (field) => {
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
      await Promise.resolve();
      return [field.isConnected, document.documentElement.dataset.theme];
    },
    await app.find(COMMAND),
  );
  assert.deepEqual([isOpen, theme], [false, "light"]);
});

test("the presentation gives the focus back", async () => {
  await app.type(button("Present"), Key.enter);
  await app.find(".presentation-caption");
  await app.press(Key.escape);
  await app.waitForText("button:focus", "Present");
});

test("a dialog that a menu opened gives the focus back to the menu's button", async () => {
  await app.type(labelled("Share"), Key.enter);
  await app.click(button("Export OTLP…"));
  await app.find(DIALOG);
  await app.press(Key.escape);
  await focusIsOn(labelled("Share"));
});

test("saved agents are found by name, and recordings by title and by what was said", async () => {
  await runCommand(app, "New conversation");
  // Rows go as soon as it starts to connect, and the next command would overtake that. Lanes stay until it is done.
  await gone(app, ".lane");
  await runCommand(app, "Try the demo");
  await app.find('[placeholder^="Message Market"]');
  await runCommand(app, agent.url, "Scripted");
  await app.find('[placeholder^="Message Scripted"]');
  await findCommand(app, "sunny", "weather report");
  await app.press(Key.escape);
  await gone(app, DIALOG);
  await runCommand(app, "weather report");
  await app.find(taskIn("completed"));
});

test("panes are resized by pointer and by keys, and they and the window keep their sizes", async () => {
  await app.resize(1300, 820);
  // The timeline grows when its lanes arrive.
  await app.find(".lane");
  const usual = await paneSizes();
  const [sidebar, inspector, timeline] = usual;
  await app.xdotool("search", "--onlyvisible", "--name", "^A2A Lens$", "mousemove", "--window", "%1", sidebar, 400);
  await app.xdotool("mousedown", 1, "sleep", 0.2, "mousemove_relative", 60, 0, "sleep", 0.2, "mouseup", 1);
  await app.find(`${edge("sidebar")}[aria-valuenow="${sidebar + 60}"]`);
  await app.type(edge("inspector"), Key.left + Key.left);
  await app.type(edge("timeline"), Key.up.repeat(3));
  const chosen = [sidebar + 60, inspector + 32, timeline + 48];
  assert.deepEqual(await paneSizes(), chosen);
  await app.find('.timeline-live[aria-pressed="true"]');

  await app.quit();
  await app.restart();
  await app.find(".lane");
  assert.deepEqual(await app.run(() => [innerWidth, innerHeight]), [1300, 820]);
  assert.deepEqual(await paneSizes(), chosen);

  await app.type(edge("sidebar"), Key.end + Key.right);
  assert.equal((await paneSizes())[0], 1300 / 4);
  await runCommand(app, "Reset the panes");
  await gone(app, '[data-sized="true"]');
  assert.deepEqual(await paneSizes(), usual);
});

test("a search that fails says why, and not that nothing matches", async () => {
  const folder = join(app.home, "recordings");
  await rename(folder, `${folder}-moved`);
  await writeFile(folder, "");
  await app.press(`${Key.control}k${Key.release}`);
  await app.fill(COMMAND, "sunny");
  await app.waitForText('.palette [role="alert"]', folder);
  assert.deepEqual(await app.findAll(".palette-empty"), []);
});
