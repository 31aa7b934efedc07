// Work that takes a while says so, and can be given up. The tests share one window, in order.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { dropFile } from "../support/drag.mjs";
import { startScriptedAgent, task } from "../support/scripted-agent.mjs";
import { button, labelled, openWindow } from "../support/window.mjs";
import { newConversation, row, saveAs, send } from "../support/workbench.mjs";
import { DIALOG, gone, runCommand } from "./controls.mjs";

const agent = await startScriptedAgent((call) =>
  call.stream({ task: task("COMPLETED", `Heard: ${call.params.message.parts[0].text}`) }),
);
const app = await openWindow({ args: [agent.url] });
after(async () => {
  agent.stop();
  await app.close();
});

test("an export shows its progress, and the saved recording opens when it is dropped on the window", async () => {
  const path = join(app.home, "from a colleague.a2alens");
  await send(app, "Shared");
  await app.waitForText(row("artifact"), "Heard: Shared");
  await runCommand(app, "Save a copy");
  await app.waitForText(".progress", "Saving the recording");
  await saveAs(app, path);
  await gone(app, ".progress");
  await newConversation(app);

  await dropFile(app, path, () => app.waitForText(".drop-to-open", "Drop to open"));
  await app.waitForText(row("artifact"), "Heard: Shared");
  await gone(app, ".drop-to-open");
});

/** Holds back the backend's answers to a command until the returned function is called. */
async function slowDown(command) {
  await app.run((command) => {
    const prompt = window.fetch;
    const released = new Promise((resolve) => {
      window.release = () => {
        window.fetch = prompt;
        resolve();
      };
    });
    window.fetch = async (url, options) => {
      const response = await prompt(url, options);
      if (String(url).endsWith(`/${command}`)) await released;
      return response;
    };
  }, command);
  return () => app.run(() => release());
}

async function stopWaitingFor(work) {
  await app.waitForText(".progress", work);
  await app.click(".progress button");
  await gone(app, ".progress");
}

test("a file that is given up on does not take the window when it comes", async () => {
  await newConversation(app);
  const release = await slowDown("open_file");
  await dropFile(app, join(app.home, "from a colleague.a2alens"), () => app.find(".drop-to-open"));
  await stopWaitingFor("Opening from a colleague.a2alens");
  await release();
  await send(app, "Stayed");
  await app.waitForText(row("artifact"), "Stayed");
  assert.deepEqual(await app.texts(`${row("artifact")} .text-block`), ["Heard: Stayed"]);
});

test("a comparison and a search can be given up", async () => {
  let release = await slowDown("compare");
  await runCommand(app, "Compare with");
  await app.click(`${DIALOG} .recording-row > button:enabled`);
  await stopWaitingFor("Comparing");
  await app.waitForText(row("artifact"), "Stayed");
  await release();

  await app.click(button("Library"));
  await app.find(".recording-row");
  release = await slowDown("recordings");
  await app.fill(labelled("Search all recordings"), "nowhere");
  await stopWaitingFor("Searching");
  await release();
  await app.find(".recording-row");
});
