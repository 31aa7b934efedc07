import assert from "node:assert/strict";
import { test } from "node:test";
import { referenceAssetPath, startLoadAgent, startReferenceAgent } from "../support/agents.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { composerText, decodedImage, MESSAGE, row, send, taskIn, windowWithAgent } from "../support/workbench.mjs";

test("a skill's example fills the composer", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await app.click(button("chunks 1000"));
  assert.equal(await composerText(app), "chunks 1000");
});

test("text as typed, a file, data and a URL all reach the agent", async (t) => {
  const { app, agent } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  const text = 'mirror   <b>a & b</b>\n\n\t"季度" **c** \n';
  const url = `${agent.url}/files/sales.csv`;

  await app.type('input[type="file"]', referenceAssetPath("chart.png"));
  await app.find(labelled("Remove chart.png"));
  await app.click(button("Data"));
  await app.fill(labelled("Data part"), '{"region": "APAC"}');
  await app.click(button("URL"));
  await app.fill(labelled("URL part"), url);
  await send(app, text);

  await app.find(taskIn("completed"));
  const mirrored = (viewer) => `${row("artifact")} [data-viewer="${viewer}"]`;
  assert.deepEqual(await decodedImage(app, mirrored("image")), [160, 96]);
  await app.waitForText(mirrored("json"), 'region: "APAC"');
  await app.waitForText(mirrored("url"), url);
  await app.click(button("Source"));
  assert.equal(await app.waitForText(`${row("artifact")} .exact-text`, "mirror"), text);
});

test("an image pasted from another program is sent as a file", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  const clipboard = await app.offerOnClipboard(referenceAssetPath("chart.png"), "image/png");
  t.after(() => clipboard.stop());
  await app.type(MESSAGE, `${Key.control}v${Key.release}`);
  await app.find('[aria-label^="Remove "]');
  await send(app, "hello");
  assert.deepEqual(await decodedImage(app), [160, 96]);
});

test("the Enter that confirms an input method's text does not send", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await app.fill(MESSAGE, "你好");
  await app.find(`${labelled("Send")}:enabled`);
  // Chromium marks that key press as composing. WebKit ends the composition first, and gives it key code 229.
  await app.run(
    (field) => {
      for (const marks of [{ isComposing: true }, { keyCode: 229 }]) {
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...marks }));
      }
    },
    await app.find(MESSAGE),
  );

  await app.type(MESSAGE, ` there${Key.enter}`);
  await app.find(taskIn("rejected"));
  assert.deepEqual(await app.texts(`${row("heading")} h3`), ["你好 there"]);
});
