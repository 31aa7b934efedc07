// The ways to an agent other than its address.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { during } from "../support/servers.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { enterAddress, pickFile, send, taskIn, windowFor } from "../support/workbench.mjs";
import { cardFor, choose, completes, connectionIs, DIALOG, gone, PANE, submitDialog } from "./controls.mjs";

async function windowBesideAgent(t, files) {
  const agent = await during(t, startMockAgent(completes, files));
  return { agent, app: await windowFor(t) };
}

test("a pasted card is used, and its faults are shown", async (t) => {
  const { app, agent } = await windowBesideAgent(t);
  await app.click(button("Paste a card"));
  await submitDialog(app, { "Card JSON": cardFor(agent.url, { name: "Pasted <b>agent</b>" }) });
  await app.waitForText(`${PANE} h1`, "Pasted <b>agent</b>");
  assert.deepEqual(agent.requests, []);
  await send(app, "go");
  await app.find(taskIn("completed"));

  await enterAddress(app, cardFor(agent.url, { name: "Second", capabilities: { streaming: "false" } }));
  await app.waitForText(`${PANE} h1`, "Second");
  await app.click('//button[contains(., "in this card")]');
  await app.waitForText(".card-notes .problem", "streaming");

  await app.click(button("Forget Second"));
  await gone(app, labelled("Forget Second"));
  assert.deepEqual(await app.texts(".sidebar-agent .sidebar-name"), ["Pasted <b>agent</b>"]);
});

test("a card file is opened through the system's dialog", async (t) => {
  const { app, agent } = await windowBesideAgent(t);
  const path = join(app.home, "card.json");
  await writeFile(path, cardFor(agent.url, { name: "From a file" }));
  await app.click(button("Open a card file"));
  await pickFile(app, path);
  await app.waitForText(`${PANE} h1`, /^From a file$/);
  assert.equal(await app.run((field) => field.value, await app.find(labelled("Agent address"))), path);
});

test("an endpoint is called without asking it for a card", async (t) => {
  const { app, agent } = await windowBesideAgent(t);
  await choose(app, "Add an agent", "Endpoint with no card");
  await choose(app, "Version", "A2A 1.0");
  await submitDialog(app, { Endpoint: `${new URL(agent.url).host}/a2a` });
  await app.waitForText(PANE, "This agent is used without a card");
  await send(app, "go");
  await app.find(connectionIs("finished"));
  assert.deepEqual(agent.requests, ["/a2a"]);
});

test("a registry is searched by name, skill and tag", async (t) => {
  const files = {};
  const { app, agent } = await windowBesideAgent(t, files);
  const listed = (name, skill, tag, url = agent.url) =>
    cardFor(url, { name, skills: [{ id: skill, name: skill, description: "A skill.", tags: [tag] }] });
  const cards = [
    listed("Atlas", "routing", "travel plans"),
    listed("Bellhop", "booking", "travel plans"),
    listed("Counter", "invoicing", "money", "http://172.17.0.2:8000/"),
    ...Array.from({ length: 500 }, (_, nth) => listed(`Worker ${nth}`, "chores", "bulk")),
  ];
  files["/agents.json"] = `[${cards.join()}, 7]`;
  const search = labelled("Search the registry");
  const shows = (...names) =>
    app.waitFor(
      names.join(" and "),
      (names) => [...document.querySelectorAll(".registry-entry h3")].map((name) => name.textContent).join() === names,
      names.join(),
    );

  await app.click(button("Browse a registry"));
  await app.type(labelled("Registry location"), `${agent.url}/agents.json${Key.enter}`);
  await app.waitForText(`${DIALOG} [role="status"]`, "503 agents");
  await app.click(button("1 skipped"));
  await app.waitForText(".registry-skipped pre", /\w/);
  await app.click(button("travel plans"));
  await shows("Atlas", "Bellhop");

  await app.fill(search, "invoicing");
  await shows("Counter");
  await app.click(button("Connect to Counter"));
  await app.waitForText(`${DIALOG} .problem`, "private network");
  await app.click(button("Cancel"));

  await app.fill(search, "bellh");
  await shows("Bellhop");
  assert.deepEqual(agent.requests, ["/agents.json"]);
  await app.click(button("Connect to Bellhop"));
  await app.waitForText(`${PANE} h1`, "Bellhop");
  await send(app, "go");
  await app.find(taskIn("completed"));
});
