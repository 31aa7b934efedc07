// Findings lead to the field at fault, a check leads to its evidence, and a stream can be set beside the stored task.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { card, chunk, envelope, IDS, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { connectTo, row, send, taskIn, windowFor } from "../support/workbench.mjs";
import { DIALOG, FRAME, gone, PANE, submitDialog } from "./controls.mjs";

const FINDINGS_TAB = '//*[@role="tab"][starts-with(., "Findings")]';
const HIGHLIGHT = `${FRAME} .frame-body [data-tone]`;
const SUMMARY = '.verdicts-summary [role="status"]';
const COMPARE = button("Compare with the stored task");

const group = (rule) => `[data-rule="${rule}"]`;

/** Waits until the highlighted line holds the text, and is not scrolled out of sight. */
function highlighted(app, text) {
  return app.waitFor(
    `"${text}" to be highlighted in sight`,
    (selector, text) => {
      const line = document.querySelector(selector);
      if (!line?.textContent.includes(text)) return false;
      const { left, top } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(left + 20, top + 8));
    },
    HIGHLIGHT,
    text,
  );
}

/** Its timestamp is wrong, and so far down that it must be scrolled to. */
function workingAt(timestamp) {
  const metadata = Object.fromEntries(Array.from({ length: 60 }, (_, nth) => [`filler${nth}`, nth]));
  return { statusUpdate: { ...IDS, metadata, status: { state: "TASK_STATE_WORKING", timestamp } } };
}

test("findings, checks and the stored task", async (t) => {
  const reference = await during(t, startReferenceAgent("js-1.0"));
  let hasStore = false;
  const faulty = await scriptedAgent(t, (call) => {
    if (call.method === "SendStreamingMessage") {
      const answer = [chunk("Sales rose 18%."), status("COMPLETED")];
      return call.stream({ task: task("WORKING") }, workingAt("yesterday"), workingAt("noon"), ...answer);
    }
    if (!hasStore) return call.error(-32001, "The store is empty");
    call.send(200, "text/plain", call.withId(envelope(task("COMPLETED", "Sales rose 81%."))));
  });
  const app = await windowFor(t);
  await app.resize(1024, 700);

  await t.test("repeats are grouped, and each leads to its field", async () => {
    await connectTo(app, faulty.url, "Scripted");
    await send(app, "report");
    await app.find(taskIn("completed"));
    await app.find('.finding-count[data-tone="red"]');
    await app.click(FINDINGS_TAB);
    await app.waitForText(group("json.timestamp"), /2 times.*error/);
    await app.click(`${group("json.timestamp")} > button`);
    await app.waitForText(group("json.timestamp"), /A2A versions.*Specification§ \d/);
    await highlighted(app, "yesterday");
    await app.click(`${group("json.timestamp")} .finding-occurrences > :last-child`);
    await highlighted(app, "noon");

    await app.click(button("Raw"));
    await app.click(`${FRAME} .frame-finding-bar > button`);
    await highlighted(app, "noon");
    assert.deepEqual(await app.texts(".finding-count"), [String((await app.findAll(".finding-group")).length)]);
  });

  await t.test("a get that is refused says why, and a stored task that differs says where", async () => {
    await app.click(button("Conversation"));
    await app.click(row("artifact"));
    await app.click(COMPARE);
    await app.waitForText(`${DIALOG} .problem`, "The store is empty");
    hasStore = true;
    await app.click(button("Get the task again"));
    await app.waitForText(DIALOG, /1 difference.*Stream.*Stored task/);
    await gone(app, `${DIALOG} .problem`);
    const differing = `${DIALOG} [data-differs="true"] button`;
    assert.deepEqual(await app.texts(differing), ["Sales rose 18%.", "Sales rose 81%."]);
    await app.click(`${differing}:last-child`);
    await gone(app, DIALOG);
    await app.waitForText(FRAME, "1 of 2");
    await app.click(labelled("Next finding"));
    await app.waitForText(FRAME, "The stored task is not what the agent had said");

    await app.click(COMPARE);
    await app.waitForText(DIALOG, "1 difference");
    await app.click(button("Close"));
    assert.deepEqual(faulty.methods(), ["SendStreamingMessage", "GetTask", "GetTask"]);
  });

  await t.test("a finding about a header highlights it on the side at fault", async () => {
    await app.click(FINDINGS_TAB);
    await app.click(`${group("http.content-type")} > button`);
    await highlighted(app, "content-type: text/plain");
    assert.equal((await app.findAll(HIGHLIGHT)).length, 1);
  });

  await t.test("before the first fault there are no findings", async () => {
    await app.type(FINDINGS_TAB, Key.home);
    await app.waitForText(PANE, "No findings up to this point");
    await gone(app, ".finding-count");
  });

  await t.test("an official agent's stream agrees with its store", async () => {
    await connectTo(app, reference.url, /js|javascript/i);
    await send(app, "stream 3");
    await app.waitForText(labelled("Task"), /stream 3.*finished/);
    await app.click(COMPARE);
    await app.waitForText(DIALOG, /No differences.*0 1 2 .*0 1 2 /);
    await app.click(button("Close"));
  });

  await t.test("a check gives verdicts by interface, each with its evidence", async () => {
    await app.click(button("Card"));
    await app.click(button("Check this agent"));
    await app.waitForText(DIALOG, "They create tasks");
    await submitDialog(app, {});
    await app.waitForText(".verdict-group h2", "gRPC");
    await app.waitForText(SUMMARY, /\d+ passed/);
    assert.deepEqual(
      await app.texts(".verdict-group h2"),
      ["JSON-RPC", "HTTP+JSON", "gRPC"].map((binding) => `A2A 1.0 · ${binding}`),
    );
    await app.click('//*[@data-result="passed"][contains(., "Refuses to get an unknown task")]');
    await app.waitForText(`${FRAME} [role="tree"]`, "-32001");
    await app.click(labelled("Hide what passed"));
    await gone(app, '[data-result="passed"]');
  });

  await t.test("a recording of a check opens on its verdicts", async () => {
    await app.restart();
    await app.waitForText(SUMMARY, /\d+ passed/);
  });

  await t.test("a check sends nothing before it is started, shows a failure, and can be stopped", async () => {
    const stalling = await scriptedAgent(
      t,
      ({ send, withId }) => {
        if (stalling.calls.length === 1) send(200, "text/plain", withId(envelope({ task: task("COMPLETED", "Hi") })));
      },
      (origin) => card(`${origin}/`, { name: "Stalling" }),
    );
    await connectTo(app, stalling.url, "Stalling");
    await app.click(FINDINGS_TAB);
    await app.click(button("Check this agent"));
    await app.find(DIALOG);
    assert.deepEqual(stalling.methods(), []);
    await submitDialog(app, { "Text to send": "my own words" });
    await app.waitForText(SUMMARY, "Checking…");
    await app.click('[data-result="failed"]');
    await highlighted(app, "content-type: text/plain");
    assert.equal(stalling.calls[0].params.message.parts[0].text, "my own words");

    await waitFor("the call that stalls", () => stalling.calls.length === 2);
    await app.click(button("Stop"));
    await app.waitForText(SUMMARY, "1 failed 1 inconclusive");
    assert.equal(stalling.calls.length, 2);
  });
});
