// A part whose viewer throws or refuses costs only itself.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startScriptedAgent, task } from "../support/scripted-agent.mjs";
import { button, labelled, openWindow } from "../support/window.mjs";
import { decodedImage, row, tile } from "../support/workbench.mjs";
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
