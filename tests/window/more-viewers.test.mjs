// Code, tables, pages, sound, video and bytes, in one window.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { filePart, startMockAgent } from "../support/mock-agent.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { decodedImage, row, tile, windowWithAgent } from "../support/workbench.mjs";
import { startFresh, withPicture } from "./showing.mjs";

const DIALOG = '[role="dialog"]';
const PYTHON = 'def greet(name):\n    # <b>not bold</b>\n    return f"你好, {name}" * 2\n';

const lines = (count, line) => Array.from({ length: count }, (_, nth) => line(nth + 1)).join("\n");
const encoded = (pipeline) => execFileSync("gst-launch-1.0", ["-q", ...`${pipeline} ! fdsink`.split(" ")]);

test("viewers", async (t) => {
  let parts;
  const { app } = await windowWithAgent(
    t,
    startMockAgent((reply) => reply.begin().artifact("parts", parts).complete()),
  );
  const viewing = (name, shown, check) =>
    t.test(name, async (t) => {
      parts = shown;
      await startFresh(app);
      await withPicture(t, app, check);
    });
  const scrollToEnd = async (list) => app.run((list) => list.scrollTo(0, list.scrollHeight), await app.find(list));
  const closeDialog = () => app.click(`${DIALOG} ${labelled("Close")}`);

  await viewing(
    "code is highlighted, in Markdown too, and a page at a time",
    [
      { text: `\`\`\`rust\nfn main() {}\n\`\`\`\n\n\`\`\`no-such-language\nleft plain\n\`\`\`` },
      filePart("greet.py", "application/octet-stream", `${PYTHON.repeat(700)}last = True\n`),
    ],
    async () => {
      await app.waitForText(".markdown .hljs-keyword", "fn");
      await app.waitForText(".markdown pre", "left plain");
      await app.waitForText(`${tile("code")} .hljs-comment`, "# <b>not bold</b>");
      assert.ok((await app.texts(`${tile("code")} pre`))[0].startsWith(PYTHON));
      assert.deepEqual(await app.findAll(`${tile("code")} .hljs-literal`), []);
      await app.click(labelled("Next page"));
      await app.waitForText(`${tile("code")} .hljs-literal`, "True");
    },
  );

  await viewing(
    "a long CSV with the wrong type is a table, down to its last row",
    [filePart("sales", "text/plain", `id,地區,note\n${lines(100_050, (nth) => `${nth},歐洲,"a,${nth}"`)}`)],
    async () => {
      await app.waitForText(tile("table"), "100,050 rows · 3 columns");
      assert.deepEqual(await app.texts('[role="columnheader"]'), ["id", "地區", "note"]);
      await app.waitForText('[role="cell"]', /^a,1$/);
      await scrollToEnd(labelled("Rows"));
      await app.waitForText('[role="cell"]', /^a,100000$/);
      assert.ok((await app.findAll('[role="row"]')).length < 60);
      await app.click(labelled("Next page"));
      await app.waitForText('[role="cell"]', /^a,100001$/);
      await scrollToEnd(labelled("Rows"));
      await app.waitForText('[role="cell"]', /^a,100050$/);
    },
  );

  await viewing(
    "records switch between a tree and a table, and a table shows its source",
    [
      {
        data: {
          cities: [
            { city: "Lisbon", growth: 0.18 },
            { city: "台北", capital: true },
          ],
        },
      },
      { data: { plain: 1 } },
      filePart("sizes.csv", "text/csv", "name;size\nsmall;1\n"),
    ],
    async () => {
      await app.waitForText('[role="tree"]', "cities");
      assert.equal((await app.findAll(labelled("Show as a table"))).length, 1);
      await app.click(labelled("Show as a table"));
      await app.waitForText(`${tile("json")} [role="cell"]`, "台北");
      const cells = await app.texts(`${tile("json")} [role="cell"]`);
      assert.deepEqual(cells, ["Lisbon", "0.18", "", "台北", "", "true"]);
      await app.click(`${tile("table")} ${labelled("Show source")}`);
      await app.waitForText(`${tile("table")} pre`, "name;size");
    },
  );

  const connections = [];
  const spy = createServer((_, response) => response.end()).on("connection", (socket) => connections.push(socket));
  await once(spy.listen(0, "127.0.0.1"), "listening");
  t.after(() => spy.close().closeAllConnections());
  const url = `http://127.0.0.1:${spy.address().port}`;
  const page = `<!doctype html><html><head><base href="${url}/">
    <meta http-equiv="refresh" content="0; url=${url}/refresh">
    <link rel="stylesheet" href="${url}/sheet.css"><link rel="preconnect" href="${url}">
    <style>@import "${url}/import.css"; body { font-family: sans-serif; background: #eef url(${url}/back.png) }
      @font-face { font-family: spy; src: url(${url}/font.woff2) } p { font-family: spy, serif }</style>
    <script src="${url}/code.js"></script><script>fetch("${url}/fetch")</script></head>
    <body onload="fetch('${url}/onload')">
    <a href="${url}/link" ping="${url}/ping" style="display: block; height: 60px">A link</a>
    <form action="${url}/form"><button style="width: 100%; height: 60px">A form</button></form>
    <h1>季度報告</h1><p>Sales rose.</p><img src="${url}/image.png" srcset="${url}/large.png 2x" alt="A chart">
    <iframe src="${url}/frame"></iframe><object data="${url}/object"></object><video src="${url}/video"></video>
    <svg><image href="${url}/svg.png"/></svg></body></html>`;

  await viewing("a page is drawn, and makes no request", [filePart("page", "text/plain", page)], async () => {
    const frame = await app.find(`${tile("html")} iframe[sandbox=""]`);
    await app.withinFrame(frame, async () => {
      await app.waitForText("h1", "季度報告");
      await app.click("a");
      await app.click("button");
      await app.waitForText("h1", "季度報告");
    });
    await app.click(`${tile("html")} ${labelled("Show source")}`);
    await app.waitForText(`${tile("html")} .hljs-string`, `${url}/refresh`);
    await app.click(`${tile("html")} ${labelled("Show source")}`);
    await app.withinFrame(await app.find("iframe"), () => app.waitForText("p", "Sales rose."));
    assert.equal(connections.length, 0);
    // The server does count what reaches it.
    await fetch(url);
    assert.equal(connections.length, 1);
  });

  await viewing(
    "a text part offers the viewer that suits it",
    [
      { text: "<h1>Hello</h1>", mediaType: "text/html" },
      { text: "city,size\nLisbon,3\n", mediaType: "text/csv" },
      { text: '{"ok": true}', mediaType: "application/json" },
      { text: PYTHON, mediaType: "text/x-python" },
      { text: '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>', mediaType: "image/svg+xml" },
    ],
    async () => {
      await app.waitForText(`${row("artifact")} .hljs-keyword`, "def");
      const offers = {
        "a page": () => app.find(`${DIALOG} iframe`),
        "a table": () => app.waitForText(`${DIALOG} [role="cell"]`, "Lisbon"),
        JSON: () => app.waitForText(`${DIALOG} [role="tree"]`, "ok: true"),
        code: () => app.waitForText(`${DIALOG} .hljs-title`, "greet"),
        "an image": () => decodedImage(app, DIALOG),
      };
      for (const [viewer, check] of Object.entries(offers)) {
        await app.type(button(`Open as ${viewer}`), Key.enter);
        await check().finally(closeDialog);
      }
    },
  );

  await viewing(
    "sound and video are decoded, whatever they are called",
    [
      filePart("tone", "text/plain", encoded("audiotestsrc num-buffers=410 ! audioconvert ! vorbisenc ! oggmux")),
      filePart(
        "bars.webm",
        "video/webm",
        encoded("videotestsrc num-buffers=60 ! video/x-raw,width=160,height=90 ! vp8enc deadline=1 ! webmmux"),
      ),
    ],
    async () => {
      const [audio, video] = [await app.find("audio"), await app.find("video")];
      await app.waitFor("a picture", (video) => video.videoWidth === 160 && video.paused, video);
      await app.run((video) => Object.assign(video, { muted: true }).play(), video);
      await app.waitFor("the video to play", (video) => video.currentTime > 0, video);

      await app.waitForText(tile("audio"), "0:00 / 0:09");
      await app.run((audio) => void Object.assign(audio, { muted: true }), audio);
      await app.type(`${tile("audio")} input`, Key.right.repeat(50));
      await app.waitForText(tile("audio"), /0:0[45] \//);
      await app.click('[aria-label^="Play tone"]');
      await app.waitFor("the sound to play on", (audio) => audio.currentTime > 5.2, audio);
      await app.find('[aria-label^="Pause tone"]');
    },
  );

  await viewing(
    "media that cannot be decoded says what to install",
    [filePart("clip.mp4", "video/mp4", Buffer.alloc(4096, "\0odd"))],
    async () => {
      assert.match(await app.waitForText(tile("video"), "cannot be played"), /codec is missing.*gstreamer1\.0-libav/);
    },
  );

  await viewing(
    "other bytes are shown in hex, down to the last",
    [
      filePart(
        "dump.bin",
        "application/octet-stream",
        Buffer.concat([Buffer.alloc(1_600_000, "\0\u0001lens"), Buffer.from("END")]),
      ),
    ],
    async () => {
      await app.waitForText(".hex-row", /^0000000000 01 6c 65 6e 73/);
      await app.click(labelled("Next page"));
      await app.waitForText(".hex-row", /^00186a0045 4e 44END$/);
      await app.click(labelled("Previous page"));
      await app.waitForText(".hex-row", "..lens");
    },
  );
});
