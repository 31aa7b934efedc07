// The Flow tab: the graph, the sequence and the waterfall, and their export.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { sendAlong, startChain, startTap } from "../support/capture.mjs";
import { newRecording, scratchFile } from "../support/cli.mjs";
import { during } from "../support/servers.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { saveAs, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { choose, DIALOG, gone } from "./controls.mjs";
import { CROWD, crowdHar } from "./crowd.mjs";
import { POSITION, REWOUND } from "./replaying.mjs";

const GRAPH = labelled("Agent graph");
const SEQUENCE = labelled("Sequence diagram");
const WATERFALL = labelled("Waterfall diagram");
const DETAIL = ".flow-call";

const node = (name, state) => `${GRAPH} .flow-node[aria-label^="${name}:"][data-state="${state}"]`;

/** The accessible names of the matches, once there are that many. */
function labels(app, selector, count) {
  return app.waitFor(
    `${count} of ${selector}`,
    (selector, count) => {
      const found = [...document.querySelectorAll(selector)];
      return found.length === count && found.map((element) => element.getAttribute("aria-label"));
    },
    selector,
    count,
  );
}

/** WebKit's driver will not click inside an SVG, so this takes the real pointer. */
async function clickDrawn(app, target) {
  const { x, y, width, height } = await app.run(
    (shape) => shape.getBoundingClientRect().toJSON(),
    await app.find(target),
  );
  const window = await app.windowId();
  await app.xdotool("mousemove", "--window", window, Math.round(x + width / 2), Math.round(y + height / 2), "click", 1);
}

async function exported(app, format, filename) {
  const path = join(app.home, filename);
  await choose(app, "Export", format);
  await saveAs(app, path);
  return readFile(path);
}

/** The texts of an SVG file, which must be well-formed. */
function textsOfSvg(app, svg) {
  return app.run((source) => {
    const file = new DOMParser().parseFromString(source, "image/svg+xml");
    if (file.querySelector("parsererror")) throw new Error(file.querySelector("parsererror").textContent);
    return [...file.querySelectorAll("text")].map((text) => text.textContent);
  }, svg.toString());
}

test("the flow of the demo team", async (t) => {
  const app = await windowFor(t);
  await app.click(button("Watch a team of agents"));
  await app.click(button("Leave"));

  await t.test("the graph shows each agent's state and each link's evidence", async () => {
    for (const name of ["Market Analyst", "Researcher", "Chart Maker", "Reviewer"]) {
      await app.find(node(name, "completed"));
    }
    const edges = await labels(app, `${GRAPH} .flow-edge`, 4);
    assert.deepEqual(edges.map((edge) => edge.split(".")[0]).sort(), [
      "Market Analyst to Chart Maker, 2 calls (trace)",
      "Market Analyst to Researcher, 1 call (trace)",
      "Market Analyst to Reviewer, 1 call (trace)",
      "You to Market Analyst, 2 calls",
    ]);
  });

  await t.test("a selection holds across the diagrams and reaches the inspector", async () => {
    await clickDrawn(app, node("Researcher", "completed"));
    assert.match(await app.waitForText(DETAIL, "Market Analyst → Researcher"), /trace id/);
    await app.waitForText(".inspector-task", "Researcher");
    await app.click(button("Waterfall"));
    await app.waitForText(`${WATERFALL} [aria-current="true"]`, "Researcher");
    await app.type(WATERFALL, Key.up);
    await app.waitForText(DETAIL, /You → Market Analyst.* own, .* waiting/);
    await app.find(`${WATERFALL} [aria-current="true"] .flow-wait`);
    await app.click(button("Sequence"));
    await app.waitForText(`${SEQUENCE} [aria-current="true"]`, "Asia-Pacific");
  });

  await t.test("every diagram follows the timeline", async () => {
    await app.click(button("Graph"));
    await app.type(POSITION, Key.home);
    await app.find(REWOUND);
    await gone(app, `${GRAPH} .flow-edge`);
    await app.type(POSITION, Key.end);
    await app.click(button("Sequence"));
    await app.waitForText(`${SEQUENCE} .flow-row`, "failed");
    await app.type(POSITION, Key.home);
    await app.waitForText(SEQUENCE, "No call had been made");
    await app.click(button("Waterfall"));
    await app.waitForText(WATERFALL, "No call had been made");
    await app.type(POSITION, Key.end);
    await labels(app, `${WATERFALL} .flow-row`, 6);
  });

  await t.test("a diagram is exported as SVG, PNG and Mermaid", async () => {
    await app.click(button("Graph"));
    const svg = await exported(app, "SVG…", "graph.svg");
    assert.ok((await textsOfSvg(app, svg)).includes("Chart Maker"));
    assert.doesNotMatch(svg.toString(), /var\(|light-dark\(/);

    const png = await exported(app, "PNG…", "graph.png");
    const colourCount = await app.run(async (base64) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
      await image.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
      const context = canvas.getContext("2d");
      context.drawImage(image, 0, 0);
      return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
    }, png.toString("base64"));
    assert.ok(colourCount > 50, `only ${colourCount} colours`);
    assert.equal(png.readUInt32BE(16), 2 * svg.toString().match(/ width="(\d+)"/)[1]);

    await app.click(button("Sequence"));
    assert.match((await exported(app, "Mermaid…", "flow.mmd")).toString(), /^sequenceDiagram.*Chart Maker/s);
  });
});

test("a chain of three reference agents behind taps is drawn as a chain", async (t) => {
  const file = newRecording();
  const agents = await during(t, startChain());
  const taps = await Promise.all(agents.map(({ url }) => startTap(t, url, file)));
  await sendAlong(taps, "echo far away");
  await Promise.all(taps.map((tap) => tap.finish()));

  const app = await windowFor(t, { args: [file] });
  await app.click(button("Flow"));
  await labels(app, `${GRAPH} .flow-node[data-state="completed"]`, 3);
  const edges = await labels(app, `${GRAPH} .flow-edge[data-guess="false"]`, 3);
  assert.deepEqual(
    edges.map((edge) => edge.includes("(trace)")),
    [false, true, true],
  );
  const fromLeft = await app.run(() =>
    [...document.querySelectorAll(".flow-node[data-state]")]
      .sort((own, other) => own.getBoundingClientRect().x - other.getBoundingClientRect().x)
      .map((agent) => agent.querySelector("title").textContent.match(/127\.0\.0\.1:(\d+)/)[1]),
  );
  assert.deepEqual(
    fromLeft.map(Number),
    agents.map(({ port }) => port),
  );

  await app.click(button("Waterfall"));
  await labels(app, `${WATERFALL} .flow-row`, 3);
  assert.equal((await app.findAll(`${WATERFALL} .flow-wait`)).length, 2);
});

test("a single hop is drawn, with the way to more", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await app.click(button("Flow"));
  await app.waitForText(".empty-state", "No calls yet");
  await send(app, "slow 60");
  await app.find(taskIn("working"));
  await app.click(button("Flow"));
  await app.find(`${GRAPH} .flow-node[data-state="working"]`);
  await app.find(`${GRAPH} .flow-traveller`);
  await app.waitForText(".flow-teaching", "only the first hop");
  await app.click(button("Capture…"));
  await app.waitForText(DIALOG, "Capture");
});

test("twenty agents and 500 calls stay readable", async (t) => {
  const app = await windowFor(t, { args: [scratchFile("crowd.har", crowdHar())] });
  await app.resize(1440, 900);
  await app.click(button("Flow"));
  await app.waitForText(".flow-counts", "20 agents · 500 calls");

  const names = await labels(app, `${GRAPH} .flow-node[data-state]`, 20);
  assert.deepEqual(names.map((name) => name.split(":")[0]).sort(), [...CROWD].sort());
  const faults = await app.run(() => {
    const pane = document.querySelector(".flow-graph").getBoundingClientRect();
    return [...document.querySelectorAll(".flow-node")].flatMap((node) => {
      const [box, name] = ["rect", "text"].map((tag) => node.querySelector(tag).getBoundingClientRect());
      const isInSight = box.top >= pane.top && box.bottom <= pane.bottom && box.right <= pane.right;
      return isInSight && name.right <= box.right && name.height >= 10 ? [] : node.getAttribute("aria-label");
    });
  });
  assert.deepEqual(faults, []);

  const [guess] = await labels(app, `${GRAPH} .flow-edge[data-guess="true"]`, 1);
  assert.match(guess, /Worker 16 .*inferred/);
  const line = await app.find('.flow-edge[data-guess="true"] .flow-edge-line');
  assert.notEqual(await app.run((line) => getComputedStyle(line).strokeDasharray, line), "none");
  await app.waitForText(".flow-edge-words", "inferred");

  for (const [view, list] of [
    ["Sequence", SEQUENCE],
    ["Waterfall", WATERFALL],
  ]) {
    await app.click(button(view));
    await app.find(`${list} .flow-row[aria-label*=" 25"]`);
    assert.ok((await app.findAll(".flow-row")).length < 60);
    await app.run((list) => list.scrollTo(0, 0), await app.find(list));
    await app.waitForText(`${list} .flow-row`, "Job 1 for agent 0");
  }

  await app.click(`${WATERFALL} .flow-row[aria-label*="Job 1 for agent 0"]`);
  await app.click(`${button("Zoom to call")}[not(@disabled)]`);
  await waitFor("the call to fill the axis", async () =>
    app.run(
      (row) => [...row.querySelectorAll("rect")].reduce((sum, bar) => sum + bar.getBBox().width, 0) > 300,
      await app.find(`${WATERFALL} [aria-current="true"]`),
    ),
  );

  const texts = await textsOfSvg(app, await exported(app, "SVG…", "waterfall.svg"));
  assert.equal(texts.filter((text) => text.startsWith("Job ")).length, 500);
});
