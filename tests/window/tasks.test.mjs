// The Tasks tab shows what the agent holds, whoever started it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startLoadAgent, startReferenceAgent } from "../support/agents.mjs";
import { sendRequest } from "../support/scripted-agent.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { CONVERSATION, row, send, taskIn, windowWithAgent } from "../support/workbench.mjs";
import { choose, PANE } from "./controls.mjs";

const TITLES = ".listed-title";

/** Starts a task as another client would, and returns it once it has ended. */
async function startTask(agent, text) {
  const response = await fetch(agent.url, {
    method: "POST",
    headers: { "content-type": "application/json", "a2a-version": "1.0" },
    body: sendRequest(text),
  });
  return (await response.json()).result.task;
}

async function listed(app, count) {
  await app.waitFor(
    `${count} listed tasks`,
    (count) => document.querySelectorAll('.task-table[aria-busy="false"] .listed-title').length === count,
    count,
  );
  return app.texts(TITLES);
}

test("tasks are filtered, paged and opened", async (t) => {
  const { app, agent } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  const texts = ["fail", ...Array.from({ length: 6 }, (_, nth) => `echo number ${nth}`)];
  const tasks = [];
  for (const text of texts) tasks.push(await startTask(agent, text));

  await app.click(button("Tasks"));
  await listed(app, 7);
  await choose(app, "Page size", "5 a page");
  const firstPage = await listed(app, 5);
  await app.click(`${labelled("Next page")}:enabled`);
  assert.deepEqual([...firstPage, ...(await listed(app, 2))].sort(), texts.toSorted());
  await app.find(`${labelled("Next page")}:disabled`);

  await choose(app, "State", "failed");
  assert.deepEqual(await listed(app, 1), ["fail"]);
  await choose(app, "State", "Any state");
  await listed(app, 5);
  await app.type(labelled("Changed after"), `2999-01-01T00:00:00Z${Key.enter}`);
  await app.waitForText(PANE, "No task matches");
  await choose(app, "Changed recently", "Last hour");
  await listed(app, 5);
  await app.click(`[title="List only context ${tasks[6].contextId}"]`);
  assert.deepEqual(await listed(app, 1), [texts[6]]);
  await app.fill(labelled("Context id"), tasks[3].contextId);
  await app.click(button("List"));
  await app.waitForText(TITLES, texts[3]);
  assert.deepEqual(await listed(app, 1), [texts[3]]);

  await app.click(TITLES);
  await app.waitForText(row("artifact"), "number 2");
  assert.equal((await app.findAll(row("heading"))).length, 1);

  await app.click(button("Tasks"));
  assert.deepEqual(await listed(app, 1), [texts[3]]);
  await app.type(labelled("Open a task by id"), `no-such-task${Key.enter}`);
  await app.waitForText(`${PANE} .problem`, "-32001");
  await app.fill(labelled("Open a task by id"), tasks[0].id);
  await app.click(`${button("Open")}[not(@disabled)]`);
  await app.find(taskIn("failed"));
});

test("the conversation keeps its place while another tab is shown", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await send(app, "statuses 400");
  await app.waitForText(row("message"), "END-OF-RUN");
  await app.run((list) => list.scrollTo(0, 6400), await app.find(CONVERSATION));
  const topRow = () =>
    app.waitFor("a row in the middle of the run", () => {
      const { left, bottom } = document.querySelector(".pinned-heading").getBoundingClientRect();
      return document
        .elementFromPoint(left + 200, bottom + 10)
        .closest(".row")
        ?.textContent.match(/0000[12]\d\d/)?.[0];
    });
  const before = await topRow();

  await app.click(button("Card"));
  await app.find(".card-facts");
  await app.click(button("Conversation"));
  assert.equal(await topRow(), before);
});
