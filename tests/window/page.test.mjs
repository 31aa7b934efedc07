// The exported page, opened from disk in Chromium with the network off.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { referenceAsset } from "../support/agents.mjs";
import { recordDemoTeam } from "../support/capture.mjs";
import { browserFolder, launchChromium, openFile } from "../support/chromium.mjs";
import { recorded, stdoutOf } from "../support/cli.mjs";
import { filePart, startMockAgent } from "../support/mock-agent.mjs";
import { artifact, chunk, progress, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { labelled } from "../support/window.mjs";
import { CONVERSATION, decodedImage, drawnPage, row, taskIn, tile } from "../support/workbench.mjs";
import { FRAME } from "./controls.mjs";
import { POSITION } from "./replaying.mjs";

const QUESTION = "Which region should it cover";
const HEADER = "x-office:third-floor";
const HOSTILE = [
  "</script><script>window.ran = true</script><!--recording-->",
  '<img src="x" onerror="window.ran = true">',
  "$& $` 报告",
];

mkdirSync(browserFolder, { recursive: true });
const browser = await launchChromium();
after(() => browser.close());

async function exported(recording, name, ...flags) {
  const path = join(browserFolder, `${name}.html`);
  await stdoutOf("export", recording, "--format", "html", "--out", path, flags);
  return path;
}

/** Runs `use` on the page, which must then have asked for nothing and logged no error. */
async function withPage(t, path, use, options) {
  const opened = await openFile(browser, path, options);
  t.after(opened.close);
  try {
    await use(opened.page, opened);
  } finally {
    await opened.page.screenshot({ path: join(browserFolder, `${t.name.replace(/\W+/g, "-")}.png`) });
  }
  assert.deepEqual(opened.mishaps, []);
}

/** All that the page holds of its recording, as text. */
function heldBy(path) {
  const elements = readFileSync(path, "utf8").matchAll(/id="(recording|blob-\d+)">([^<]*)/g);
  const unpack = ([, id, base64]) => (id === "recording" ? gunzipSync : Buffer.from)(Buffer.from(base64, "base64"));
  return Buffer.concat([...elements].map(unpack)).toString();
}

const positionIn = async (page) => Number(await page.getAttribute(POSITION, "aria-valuenow"));

/** Presses a key on the scrubber, and returns the position that it leads to. */
async function press(page, key) {
  const before = await positionIn(page);
  await page.press(POSITION, key);
  await page.waitForSelector(`${POSITION}:not([aria-valuenow="${before}"])`);
  return positionIn(page);
}

async function recordAnswer(t, parts) {
  const agent = await during(
    t,
    startMockAgent((reply) => reply.begin().artifact("report", parts(agent.url)).complete()),
  );
  const { file } = await recorded("send", "-a", agent.url, "--stream", "--text", HOSTILE[0], "--svc-param", HEADER);
  return { agent, file };
}

test("the demo team's page", async (t) => {
  const path = await exported(await recordDemoTeam(t), "team");

  await t.test("scrubs back to the question, and forward to the end", (t) =>
    withPage(t, path, async (page) => {
      await page.getByRole("tab", { name: "Conversation" }).click();
      await page.waitForSelector(tile("pdf"));
      const last = await positionIn(page);
      assert.equal(await press(page, "Home"), 1);
      await page.waitForSelector(tile("pdf"), { state: "detached" });
      await press(page, "Shift+ArrowRight");
      await page.locator(row("message"), { hasText: QUESTION }).waitFor();
      assert.equal(await page.locator(taskIn("input-required")).count(), 1);
      const asked = await positionIn(page);
      assert.ok((await press(page, "ArrowRight")) > asked);
      assert.equal(await press(page, "ArrowLeft"), asked);
      assert.equal(await press(page, "End"), last);
      await page.waitForSelector(tile("pdf"));
    }),
  );

  await t.test("opens on the flow, which follows the scrubber", (t) =>
    withPage(t, path, async (page) => {
      const flow = page.locator(labelled("Flow"));

      await flow.getByText(/^4 agents · [4-9] calls/).waitFor();
      for (const diagram of ["Sequence", "Waterfall", "Graph"]) {
        await page.getByRole("tab", { name: diagram }).click();
        await flow.locator("text:visible", { hasText: "Chart Maker" }).first().waitFor();
      }
      await press(page, "Home");
      await press(page, "Shift+ArrowRight");
      await flow.getByText("4 agents · 1 call").waitFor();
    }),
  );

  await t.test("presents it from the question to the report, and cannot be edited", (t) =>
    withPage(t, path, async (page, opened) => {
      await page.getByRole("button", { name: "Present" }).click();
      const presentation = page.getByRole("dialog");
      await presentation.getByText(/^Step 1 of/).waitFor();
      await page.keyboard.press("ArrowRight");
      await presentation.getByText(QUESTION).last().waitFor();
      assert.equal(await presentation.getByRole("button", { name: "Edit steps" }).count(), 0);
      await page.keyboard.press("End");
      assert.ok((await drawnPage(opened, ".presentation")).ink > 0);
      await presentation.getByRole("button", { name: "Leave" }).click();
      await presentation.waitFor({ state: "detached" });
    }),
  );

  await t.test("plays from the start to the end", (t) =>
    withPage(t, path, async (page) => {
      await page.getByRole("tab", { name: "Conversation" }).click();
      await page.waitForSelector(tile("pdf"));
      await page.click(labelled("Play"));
      await page.waitForSelector(tile("pdf"), { state: "detached" });
      for (let notch = 0; notch < 3; notch++) await page.press(POSITION, "+");
      await page.waitForSelector('.timeline-live[aria-pressed="true"]');
      await page.waitForSelector(tile("pdf"));
    }),
  );
});

test("a page of files", async (t) => {
  const [chart, report] = [referenceAsset("chart.png"), referenceAsset("report.pdf")];
  const { file } = await recordAnswer(t, (url) => [
    filePart("chart.png", "image/png", chart),
    filePart("report.pdf", "application/pdf", report),
    { data: { growth: { europe: 0.18 }, after: true } },
    { url: `${url}/sales.csv`, filename: "sales.csv" },
  ]);
  const path = await exported(file, "files");

  await t.test("is under 3 MB plus its attachments", () => {
    assert.ok(statSync(path).size < 3e6 + chart.length + report.length);
  });

  await t.test("decodes the image, draws the PDF and folds the JSON", (t) =>
    withPage(t, path, async (page, opened) => {
      assert.deepEqual(await decodedImage(opened), [chart.readUInt32BE(16), chart.readUInt32BE(20)]);
      const { text, ink, paper } = await drawnPage(opened);
      assert.match(text, /report/i);
      assert.ok(ink > 0 && paper > ink);

      const lines = page.locator(`${tile("json")} [role="treeitem"]`);
      await lines.nth(3).waitFor();
      await lines.nth(1).click();
      await lines.nth(3).waitFor({ state: "detached" });
      assert.match(await lines.nth(2).textContent(), /after: true/);
    }),
  );

  await t.test("saves a file as it was sent, and offers nothing that needs an agent", (t) =>
    withPage(t, path, async (page) => {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click(`${tile("pdf")} ${labelled("Save")}`),
      ]);
      assert.equal(download.suggestedFilename(), "report.pdf");
      assert.deepEqual(readFileSync(await download.path()), report);
      await page.waitForSelector(`${tile("url")} ${labelled("Open link")}`);
      await page.waitForSelector(labelled("Task"));
      const needingAgent = page.getByRole("button", { name: /^(Preview|Refresh|Cancel|Save all|Bookmark|Send)/ });
      assert.equal(await needingAgent.count(), 0);
    }),
  );

  await t.test("holds no frames or headers unless asked to", async (t) => {
    assert.match(heldBy(path), /report\.pdf/);
    assert.doesNotMatch(heldBy(path), /third-floor|jsonrpc":/);
    await withPage(t, path, async (page) => {
      await page.waitForSelector(labelled("Task"));
      assert.equal(await page.locator(FRAME).count(), 0);
    });

    const withFrames = await exported(file, "frames", "--with-frames");
    assert.match(heldBy(withFrames), /third-floor/);
    await withPage(t, withFrames, async (page) => {
      await page.click(`${row("message")} time`);
      await page.locator(`${FRAME} [role="tree"]`, { hasText: "SendStreamingMessage" }).waitFor();
      await page.getByRole("tab", { name: "Raw" }).click();
      await page.locator(`${FRAME} pre`, { hasText: '"jsonrpc"' }).waitFor();
      await page.getByRole("tab", { name: "Headers" }).click();
      await page.locator(FRAME, { hasText: "x-office: third-floor" }).waitFor();
    });
  });

  await t.test("follows the system's dark theme, and the switch", (t) =>
    withPage(
      t,
      path,
      async (page) => {
        const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 64);
        await page.waitForSelector(CONVERSATION);
        assert.equal(await isDark(), true);
        await page.click(labelled("Light theme"));
        assert.equal(await isDark(), false);
      },
      { colorScheme: "dark" },
    ),
  );

  await t.test("says so when it has been cut short", async (t) => {
    const html = readFileSync(path, "utf8");
    const cut = join(browserFolder, "cut.html");
    writeFileSync(cut, html.slice(0, html.indexOf('id="recording"') + 200));
    await withPage(t, cut, (page) => page.getByText("The recording in this page cannot be read").waitFor());
  });
});

test("a page shows in another way what only the app can cut into rows", async (t) => {
  const parts = [
    filePart("sales.csv", "text/csv", "month,sales\nJanuary,3\n"),
    filePart("greet.py", "text/x-python", "def greet(): pass"),
    { data: [{ city: "Lisbon" }] },
    filePart("dump.bin", "application/octet-stream", "\0\0\u0001odd"),
    filePart("page.html", "text/html", '<h1>Hello</h1><img src="pixel.png">'),
  ];
  const run = ["One.", "Two.", "Three."].map((text) => progress({ text }));
  const agent = await scriptedAgent(t, (call) =>
    call.stream({ task: task("WORKING") }, ...run, artifact("a1", parts), status("COMPLETED")),
  );
  const path = await exported((await recorded("send", "-a", agent.url, "--stream", "--text", "go")).file, "viewers");

  const check = async (page) => {
    await page.locator(`${tile("table")} pre`, { hasText: "January,3" }).waitFor();
    await page.locator(`${tile("code")} .hljs-keyword`, { hasText: "def" }).waitFor();
    await page.locator(tile("hex"), { hasText: "Save it" }).waitFor();
    await page
      .frameLocator(`${tile("html")} iframe`)
      .getByText("Hello")
      .waitFor();
    await page.getByText("Latest of 3 messages").waitFor();
    assert.equal(await page.getByRole("button", { name: /Latest of|chunk|as a table/ }).count(), 0);
  };
  await withPage(t, path, check, { viewport: { width: 1440, height: 1400 } });
});

test("a long stream steps between stops, each with its text as it stood", async (t) => {
  const chunks = Array.from({ length: 2000 }, (_, nth) => chunk(`w${nth} `, { append: nth > 0 }));
  const agent = await scriptedAgent(t, (call) =>
    call.stream({ task: task("WORKING") }, ...chunks, status("COMPLETED")),
  );
  const path = await exported((await recorded("send", "-a", agent.url, "--stream", "--text", "Count")).file, "long");
  assert.ok(statSync(path).size < 3e6);

  await withPage(t, path, async (page) => {
    const lastWordIs = (nth) =>
      page.locator(`${row("artifact")} .text-block`, { hasText: new RegExp(`w${nth}\\s*$`) }).waitFor();
    await lastWordIs(1999);
    const completed = await press(page, "Shift+ArrowLeft");
    const [later, earlier] = [await press(page, "ArrowLeft"), await press(page, "ArrowLeft")];
    assert.ok(later - earlier > 1);
    await lastWordIs(2000 - (completed - earlier));
    // One frame on is between two stops.
    assert.equal(await press(page, "ArrowUp"), earlier + 1);
    await lastWordIs(2000 - (completed - earlier));
    assert.equal(await press(page, "ArrowRight"), later);
    await lastWordIs(2000 - (completed - later));
  });
});

test("an agent's markup stays text, and the page can reach no server", async (t) => {
  const { agent, file } = await recordAnswer(t, (url) => [
    { text: `${HOSTILE.join("\n\n")}\n\n![pixel](${url}/pixel.png)\n\n[link](javascript:window.ran=true)` },
    filePart(
      `${HOSTILE[1]}.svg`,
      "image/svg+xml",
      `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = true"><image href="${url}/svg.png"/></svg>`,
    ),
  ]);
  const requestsBefore = agent.requests.length;
  // With the network on, only the page's own policy stands between it and the agent.
  const opened = await openFile(browser, await exported(file, "hostile"), { offline: false });
  t.after(opened.close);
  const { page } = opened;

  assert.deepEqual(await decodedImage(opened), [9, 9]);
  const shown = await page.textContent(CONVERSATION);
  for (const text of HOSTILE) assert.ok(shown.includes(text), text);
  assert.match(await page.title(), /^<\/script>/);
  await page.getByRole("link", { name: "link", exact: true }).click();
  await page.getByText("This link is not opened").waitFor();
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.deepEqual(opened.mishaps, []);

  const tryFetching = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "refused",
    );
  assert.equal(await page.evaluate(tryFetching, agent.url), "refused");
  assert.equal(agent.requests.length, requestsBefore);
});
