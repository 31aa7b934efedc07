// Long work, a viewer that throws or refuses, and a file from another program.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { dropFile } from "../support/drag.mjs";
import { startScriptedAgent, task } from "../support/scripted-agent.mjs";
import { button, labelled, openWindow } from "../support/window.mjs";
import { decodedImage, newConversation, row, saveAs, send, tile } from "../support/workbench.mjs";
import { DIALOG, gone, runCommand } from "./controls.mjs";
import { startFresh, withPicture } from "./showing.mjs";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

let app;
let agent;
let parts;
before(async () => {
  agent = await startScriptedAgent((call) =>
    call.stream({ task: { ...task("COMPLETED"), artifacts: [{ artifactId: "a1", parts }] } }),
  );
  app = await openWindow({ args: [agent.url] });
  await app.find(labelled("Message"));
});
after(async () => {
  agent.stop();
  await app.close();
});

test("a viewer that throws takes down only its own part, which can be tried again", (t) =>
  withPicture(t, app, async () => {
    parts = [{ text: "Still here" }, { raw: PIXEL, filename: "dot.png" }, { data: { neighbour: true } }];
    // The image viewer needs this to make its picture's address.
    await app.run(() => {
      window.Working = URLSearchParams;
      window.URLSearchParams = class extends Working {
        constructor(query) {
          if (query?.content) throw new Error("A broken viewer");
          super(query);
        }
      };
    });
    await startFresh(app);
    await app.waitForText(`${tile("image")} .problem`, "A broken viewer");
    await app.waitForText(`${tile("image")} figcaption:has(${labelled("Save")})`, "dot.png");
    await app.waitForText(tile("json"), "neighbour");
    await app.waitForText(row("artifact"), "Still here");
    assert.equal((await app.findAll(`${labelled("Conversation")} .problem`)).length, 1);

    await app.run(() => {
      window.URLSearchParams = Working;
    });
    await app.click(button("Try again"));
    assert.deepEqual(await decodedImage(app), [1, 1]);
  }));

test("an image over the pixel limit is shown as bytes, with the reason", (t) =>
  withPicture(t, app, async () => {
    const huge = Buffer.from(PIXEL, "base64");
    for (const sideAt of [16, 20]) huge.writeUInt32BE(20_000, sideAt);
    parts = [{ raw: huge.toString("base64"), filename: "huge.png" }];
    await startFresh(app);
    await app.waitForText(`${tile("hex")} [role="note"]`, /pixel/);
    await app.waitForText(`${tile("hex")} .hex-row`, "PNG");
  }));

test("an export shows its progress, and the saved recording opens when it is dropped on the window", async () => {
  const path = join(app.home, "from a colleague.a2alens");
  await runCommand(app, "Save a copy");
  await app.waitForText(".progress", "Saving the recording");
  await saveAs(app, path);
  await gone(app, ".progress");
  await newConversation(app);

  await dropFile(app, path, () => app.waitForText(".drop-to-open", "Drop to open"));
  await app.waitForText(tile("hex"), "huge.png");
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
  parts = [{ text: "Stayed" }];
  await send(app, "go");
  await app.waitForText(row("artifact"), "Stayed");
  assert.deepEqual(await app.findAll(tile("hex")), []);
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
  await app.find(".progress");
  await withPicture({ name: "searching" }, app, () => {});
  await stopWaitingFor("Searching");
  await release();
  await app.find(".recording-row");
});

test("an agent that goes away is marked in the sidebar by the send that fails", async () => {
  await runCommand(app, "Conversation tab");
  await app.find('.sidebar-agent [data-tone="green"]');
  agent.stop();
  await app.fill(labelled("Message"), "Are you there?");
  await app.click(`${labelled("Send")}:enabled`);
  await app.waitForText('.sidebar-agent:has([data-tone="red"])', "failed");
});
