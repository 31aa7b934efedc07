import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { referenceAsset, startLoadAgent } from "../support/agents.mjs";
import { scratch } from "../support/cli.mjs";
import { filePart, startMockAgent } from "../support/mock-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import {
  CONVERSATION,
  composerText,
  decodedImage,
  drawnPage,
  MESSAGE,
  row,
  saveAs,
  send,
  taskIn,
  tile,
  windowFor,
  windowWithAgent,
} from "../support/workbench.mjs";
import { DIALOG, gone } from "./controls.mjs";

const chart = filePart("chart.png", "image/png", referenceAsset("chart.png"));
const report = filePart("report.pdf", "application/pdf", referenceAsset("report.pdf"));

/** `partsFor` is given the agent's own URL. */
async function windowShowing(t, partsFor, files) {
  const answer = (reply) => reply.begin().artifact("parts", partsFor(agent.url)).complete();
  const { app, agent } = await windowWithAgent(t, startMockAgent(answer, files));
  await send(app, "go");
  await app.find(taskIn("completed"));
  return { app, agent };
}

test("hostile Markdown, HTML and SVG run nothing and load nothing", async (t) => {
  const script = "<script>window.ran = true</script>";
  const { app, agent } = await windowShowing(t, (url) => {
    const html = `${script}\n<img src="${url}/spy" onerror="window.ran = true">\n<iframe src="${url}/spy"></iframe>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">${script}<image href="${url}/spy"/></svg>`;
    return [
      { text: `${html}\n\n![a picture](${url}/spy) and [a trap](javascript:window.ran=true)` },
      filePart("page.html", "text/html", html),
      filePart("picture.svg", "image/svg+xml", svg),
    ];
  });
  await app.waitForText(`${row("artifact")} .markdown`, script);
  await app.find(`${tile("html")} iframe[sandbox=""]`);
  assert.deepEqual(await decodedImage(app), [40, 30]);
  assert.deepEqual(await app.findAll(`${CONVERSATION} :is(script, a, .markdown :is(img, iframe))`), []);

  await app.type('//*[@role="link"][.="a trap"]', Key.enter);
  await app.find('[role="alert"]');
  assert.equal(await app.run(() => "ran" in window), false);
  assert.ok(!agent.requests.includes("/spy"));
});

test("a URL part is fetched only on request", async (t) => {
  const files = { "/chart.png": referenceAsset("chart.png") };
  const { app, agent } = await windowShowing(t, (url) => [{ url: `${url}/chart.png` }], files);
  const fetches = () => agent.requests.filter((path) => path === "/chart.png").length;
  await app.waitForText(tile("url"), `${agent.url}/chart.png`);
  assert.equal(fetches(), 0);

  await app.click(button("Preview"));
  assert.deepEqual(await decodedImage(app), [160, 96]);
  assert.equal(fetches(), 1);
});

test("a preview that fails says why in its tile", async (t) => {
  const { app } = await windowShowing(t, (url) => [{ url: `${url}/missing.png` }]);
  await app.click(button("Preview"));
  await app.waitForText(`${tile("url")} .problem`, "404");
  assert.deepEqual(await app.findAll(".notice"), []);
});

test("a wide table scrolls, and keeps Chinese cells on one line", async (t) => {
  const line = (cell) => `|${`${cell}|`.repeat(14)}\n`;
  const { app } = await windowShowing(t, () => [{ text: line("地區") + line("-") + line("第三季營收成長") }]);
  const table = await app.find(".markdown-table");
  assert.ok(await app.run((table) => table.scrollWidth > table.clientWidth, table));
  assert.ok((await app.run((table) => table.querySelector("td").offsetHeight, table)) < 40);
  await app.type(".markdown-table", Key.right);
  await app.waitFor("the arrow key to scroll it", (table) => table.scrollLeft > 0, table);
});

test("a broken image or PDF says so, and its neighbour is still shown", async (t) => {
  const { app } = await windowShowing(t, () => [
    filePart("broken.png", "image/png", referenceAsset("chart.png").subarray(0, 12)),
    filePart("broken.pdf", "application/pdf", "%PDF-1.4 and no more"),
    { data: { intact: true } },
  ]);
  assert.match(await app.waitForText(tile("image"), "cannot be shown"), /image\/png/);
  assert.match(await app.waitForText(tile("pdf"), "cannot be shown"), /Invalid PDF/);
  await app.waitForText(tile("json"), "intact: true");
});

test("a large image is small in its tile, which gives its real size, and whole when it is enlarged", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  await send(app, "image 3");
  assert.equal((await decodedImage(app))[1], 560);
  const [size] = (await app.waitForText(tile("image"), "×")).match(/\d+×\d+/);
  await app.click(`${tile("image")} ${labelled("Enlarge")}`);
  assert.equal((await decodedImage(app, DIALOG)).join("×"), size);
});

test("an enlarged image zooms, and stays open when a stream carries its tile away", async (t) => {
  let stream;
  const answer = (reply) => {
    stream = reply.begin().artifact("chart", [chart]);
  };
  const { app } = await windowWithAgent(t, startMockAgent(answer));
  await send(app, "go");
  await app.click(`${tile("image")} ${labelled("Enlarge")}`);
  await decodedImage(app, DIALOG);
  const fitted = await app.waitFor(
    "a fitted image",
    (image) => image.width > 160 && image.width,
    await app.find(`${DIALOG} img`),
  );
  assert.ok(fitted > 600);
  await app.click(button("Actual size"));
  await app.click(`${DIALOG} ${labelled("Zoom in")}`);
  await app.waitForText(labelled("Zoom"), "140%");

  for (let nth = 1; nth <= 200; nth++) stream.artifact(`note ${nth}`, [{ text: "More" }]);
  stream.complete();
  await app.waitForText(row("artifact"), "note 200");
  assert.deepEqual(await app.findAll(tile("image")), []);
  assert.equal(await app.run((image) => image.width, await app.find(`${DIALOG} img`)), 224);
});

test("a PDF zooms in its tile, and enlarges at the page that was shown", async (t) => {
  const { app } = await windowShowing(t, () => [report]);
  const fitted = await drawnPage(app);
  await app.click(labelled("Zoom in"));
  assert.ok((await drawnPage(app)).width > fitted.width);

  await app.click(labelled("Next page"));
  await app.click(labelled("Enlarge"));
  assert.match((await drawnPage(app, DIALOG)).text, /page 2/i);
});

/** Three pages, of which the first has a line for each link. pdf.js finds the objects without a table of them. */
function pdfWithLinks(links) {
  const top = (nth) => 170 - 30 * nth;
  const annotations = Object.values(links).map(
    (target, nth) => `<< /Subtype /Link /Rect [20 ${top(nth) - 6} 160 ${top(nth) + 14}] ${target} >>`,
  );
  const lines = Object.keys(links).map((words, nth) => `BT /F 14 Tf 24 ${top(nth)} Td (${words}) Tj ET`);
  const page = (more = "") => `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] ${more} >>`;
  const font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R /Dests << /end [5 0 R /Fit] >> >>",
    "<< /Type /Pages /Count 3 /Kids [3 0 R 4 0 R 5 0 R] >>",
    page(`/Contents 6 0 R /Resources ${font} /Annots [${annotations.join(" ")}]`),
    page(),
    page(),
    `<< /Length ${lines.join(" ").length} >>\nstream\n${lines.join(" ")}\nendstream`,
  ];
  const body = objects.map((object, nth) => `${nth + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`;
}

test("a PDF's links go to their page, or to the browser if they are to the web", async (t) => {
  const opened = join(scratch, "opened");
  await writeFile(join(scratch, "xdg-open"), `#!/bin/sh\necho "$@" >> '${opened}'\n`, { mode: 0o755 });
  const answer = (reply) =>
    reply
      .begin()
      .artifact("parts", [filePart("links.pdf", "application/pdf", pdf)])
      .complete();
  const agent = await startMockAgent(answer);
  t.after(agent.stop);
  const pdf = pdfWithLinks({
    "By reference": "/Dest [4 0 R /Fit]",
    "By name": "/Dest /end",
    "To nowhere": "/Dest /missing",
    "To the web": `/A << /S /URI /URI (${agent.url}/page) >>`,
    "To mail": "/A << /S /URI /URI (mailto:someone@example.test) >>",
  });
  const app = await windowFor(t, { args: [agent.url], env: { PATH: `${scratch}:${process.env.PATH}` } });
  const pageIs = (number) =>
    app.waitFor(`page ${number}`, (number) => document.querySelector(".pager > input").value === number, `${number}`);
  await send(app, "go");

  await app.find(labelled("Go to page 2"));
  const covered = await app.run(() =>
    [...document.querySelectorAll(".pdf-link")].map((link) => {
      const { left, top, height } = link.getBoundingClientRect();
      const isUnder = (box) => box.left >= left && box.top >= top && box.bottom <= top + height;
      return [...document.querySelectorAll(".pdf-text > span")].find((line) => isUnder(line.getBoundingClientRect()))
        ?.textContent;
    }),
  );
  assert.deepEqual(covered, ["By reference", "By name", "To the web", "To mail"]);

  await app.click(labelled("Go to page 2"));
  await pageIs(2);
  await gone(app, ".pdf-link");
  await app.click(labelled("Previous page"));
  await app.type(labelled("Go to page 3"), Key.enter);
  await pageIs(3);
  await app.find(".zoom-pane:focus");
  await app.fill(labelled("Page"), "1");

  await app.type(labelled("Open mailto:someone@example.test"), Key.enter);
  await app.waitForText('[role="alert"]', "not mailto");
  await app.type(labelled(`Open ${agent.url}/page`), Key.enter);
  assert.equal(await waitFor("the browser", () => readFile(opened, "utf8")), `${agent.url}/page\n`);
});

test("a large JSON tree is browsed by keyboard", async (t) => {
  const { app } = await windowWithAgent(t, startLoadAgent());
  const tree = `${tile("json")} [role="tree"]`;
  const picked = `${tree} [aria-selected="true"]`;
  await send(app, "json 1");
  await app.waitForText(tree, "rows");

  await app.type(tree, Key.down + Key.down + Key.right);
  await app.find(`${tree} [aria-level="3"]`);
  await app.type(tree, Key.end);
  await app.waitForText(picked, "END-OF-RUN");
  await app.type(tree, Key.up);
  await app.waitForText(picked, "9999: ");
  assert.ok((await app.findAll(`${tree} [role="treeitem"]`)).length < 100);
});

test("a JSON tree copies one value or the whole document", async (t) => {
  const { app } = await windowShowing(t, () => [{ data: { city: "Lisbon" } }]);
  const tree = `${tile("json")} [role="tree"]`;
  async function copyAndPaste(keys, confirmation) {
    await app.type(tree, `${keys}${Key.control}c${Key.release}`);
    await app.waitForText('[role="status"]', confirmation);
    await app.type(MESSAGE, `${Key.control}av${Key.release}`);
    return composerText(app);
  }
  await app.waitForText(tree, "Lisbon");
  assert.equal(await copyAndPaste(Key.end, "Copied the value"), '"Lisbon"');
  assert.deepEqual(JSON.parse(await copyAndPaste(Key.home, "Copied the whole JSON")), { city: "Lisbon" });
});

test("Save writes the bytes that the agent sent", async (t) => {
  const { app } = await windowShowing(t, () => [report]);
  const path = join(app.home, "saved.pdf");
  // The tile is drawn afresh once its viewer has loaded, and a click in that instant is lost.
  await drawnPage(app);
  await app.click(`${tile("pdf")} ${labelled("Save")}`);
  await saveAs(app, path);
  assert.deepEqual(await readFile(path), referenceAsset("report.pdf"));
});

test("a card's JSON is saved as it was served", async (t) => {
  const { app, agent } = await windowWithAgent(t, startLoadAgent());
  const path = join(app.home, "card.json");
  await app.click('//*[@role="tabpanel"]//button[contains(., "JSON")][not(contains(., "RPC"))]');
  await app.click(button("Save"));
  await saveAs(app, path);
  const served = await fetch(`${agent.url}/.well-known/agent-card.json`);
  assert.equal(await readFile(path, "utf8"), await served.text());
});
