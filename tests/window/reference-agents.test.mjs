// The main job, against agents built on the official SDKs.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { labelled } from "../support/window.mjs";
import { decodedImage, drawnPage, enterAddress, row, send, taskIn, tile, windowFor } from "../support/workbench.mjs";

for (const name of ["python-1.0", "js-1.0", "python-0.3"]) {
  describe(name, () => {
    let agent;
    before(async () => {
      agent = await startReferenceAgent(name);
    });
    after(() => agent.stop());

    async function connectAndSend(t, text) {
      const app = await windowFor(t);
      await enterAddress(app, agent.url);
      await send(app, text);
      return app;
    }

    test(`${name} shows every part of a report, and again after a restart`, async (t) => {
      const app = await connectAndSend(t, "report");
      await app.find(`${row("heading")} [data-connection="finished"]`);
      await assertShowsReport(app);
      const [heading] = await app.texts(row("heading"));

      const first = await drawnPage(app);
      await app.click(`${tile("pdf")} ${labelled("Next page")}`);
      await app.waitForText(tile("pdf"), "Report, page 2");
      const second = await drawnPage(app);
      assert.equal(second.text, "Report, page 2");
      assert.notEqual(second.picture, first.picture);

      assert.deepEqual(await app.findAll(tile("table")), []);
      await app.click(`${tile("url")} .unfetched button`);
      await app.waitForText(tile("table"), "January");

      await app.restart();
      await assertShowsReport(app);
      await app.waitForText(tile("table"), "January");
      assert.deepEqual(await app.texts(row("heading")), [heading]);
    });

    test(`${name} completes the task that asked, once it is answered`, async (t) => {
      const app = await connectAndSend(t, "ask");
      await app.find(taskIn("input-required"));
      await app.find('[data-target="answer"]');
      const asking = await app.texts(`${row("heading")} code`);
      assert.equal(asking.length, 1);

      await send(app, "Ada");
      await app.find(taskIn("completed"));
      await app.waitForText(row("artifact"), "Hello, Ada!");
      assert.deepEqual(await app.texts(`${row("heading")} code`), asking);
    });

    test(`${name} cancels a slow task`, async (t) => {
      const app = await connectAndSend(t, "slow 30");
      await app.find(taskIn("working"));
      await app.click('//*[@data-row="heading"]//button[.="Cancel"]');
      await app.find(taskIn("canceled"));
      assert.deepEqual(await app.texts(`${row("artifact")}, ${row("problem")}`), []);
    });
  });
}

async function assertShowsReport(app) {
  await app.find(taskIn("completed"));
  assert.deepEqual(await decodedImage(app), [160, 96]);
  const page = await drawnPage(app);
  assert.equal(page.text, "Report, page 1");
  assert.ok(page.ink > 0 && page.paper > page.ink, `the page has ${page.ink} inked and ${page.paper} white pixels`);
  await app.waitForText(tile("json"), 'quarter: "Q1"');
  assert.deepEqual(await app.texts(`${row("artifact")} h1`), ["Quarterly report 季度报告"]);
  assert.equal((await app.findAll(`${row("artifact")} tr:has(td)`)).length, 3);
}
