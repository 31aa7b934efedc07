// What is on screen keeps up with the recording, and what the user has chosen or typed is kept.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, labelled } from "../support/window.mjs";
import { MESSAGE, send, taskIn, windowWithAgent } from "../support/workbench.mjs";
import { choose, completes, DIALOG, gone, lastRequest } from "./controls.mjs";

test("continuity", async (t) => {
  const replies = [];
  const { app } = await windowWithAgent(
    t,
    startMockAgent((reply) => replies.push(reply)),
  );

  await t.test("a request that was selected before its response came gains that response's headers", async () => {
    await send(app, "go");
    await lastRequest(app, "Headers", "No response");
    completes(await waitFor("the call", () => replies[0]));
    await app.find(taskIn("completed"));
    await app.waitForText(".frame-body", "HTTP 200");
  });

  await t.test("the chosen target outlasts a tab that has no composer", async () => {
    await app.click('[data-target="followUp"]');
    await app.click('//*[@role="menuitemradio"][contains(., "Starting afresh")]');
    await app.click(button("Wire"));
    await gone(app, MESSAGE);
    await app.click(button("Conversation"));
    await app.find("[data-target]");
    assert.deepEqual(await app.texts("[data-target]"), ["Starting afresh"]);
  });

  await t.test("edited connection settings are not given up for another form", async () => {
    const otherForms = `${DIALOG} .form-fields .form-row > button`;
    await choose(app, "Interface", "Connection settings…");
    await app.find(labelled("Tenant"));
    assert.deepEqual(await app.texts(`${otherForms}:enabled`), ["Sign in…", "Certificates…"]);
    await app.fill(labelled("Tenant"), "acme");
    await app.waitForText(DIALOG, "Connect or cancel first");
    assert.deepEqual(await app.texts(`${otherForms}:enabled`), []);
  });
});
