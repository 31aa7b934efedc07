import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { referenceAsset } from "../support/agents.mjs";
import { projectRoot } from "../support/binaries.mjs";
import { filePart } from "../support/mock-agent.mjs";
import { card, IDS, scriptedAgent, task } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, Key, labelled, openWindow } from "../support/window.mjs";
import { CONVERSATION, enterAddress, playDemo, send, taskIn, tile } from "../support/workbench.mjs";
import { DIALOG, findCommand, gone, runCommand, submitDialog } from "./controls.mjs";

const MENU = '[role="menu"]';

let app;
let config;
let violations;
before(async () => {
  config = await mkdtemp(join(tmpdir(), "a2a-lens-gtk-"));
  await mkdir(join(config, "gtk-3.0"));
  await writeFile(join(config, "gtk-3.0/settings.ini"), "[Settings]\ngtk-enable-animations=false\n");
  // Signing in must start no real browser.
  await writeFile(join(config, "xdg-open"), "#!/bin/sh\n", { mode: 0o755 });
  app = await openWindow({ env: { XDG_CONFIG_HOME: config, PATH: `${config}:${process.env.PATH}` } });
  await app.resize(1440, 900);
  const axe = await readFile(join(projectRoot, "ui/node_modules/axe-core/axe.min.js"), "utf8");
  await app.run(`function () { ${axe}\n}.bind(window)`);
});
after(async () => {
  await app.close();
  await rm(config, { recursive: true, force: true });
});

/** A test that fails with every serious or critical finding of its audits. */
function audited(name, visit) {
  test(name, async (t) => {
    violations = [];
    await visit(t);
    assert.deepEqual(violations, []);
  });
}

async function picture(name) {
  await app.run(() => new Promise((painted) => setTimeout(() => requestAnimationFrame(painted), 100)));
  await app.screenshot(join(projectRoot, "tests/screenshots", `accessibility-${name.replace(/\W+/g, "-")}.png`));
}

/** Once `shown` is there. Only the colours differ between the themes, so only they are checked twice. */
async function audit(name, shown, within = "html") {
  await app.find(shown);
  const found = await app.run(async (within) => {
    const found = [];
    for (const [theme, options] of [
      ["dark", { runOnly: ["color-contrast"] }],
      ["light", {}],
    ]) {
      document.documentElement.dataset.theme = theme;
      const { violations, passes } = await axe.run(within, { ...options, iframes: false, resultTypes: ["violations"] });
      if (!passes.some(({ id }) => id === "color-contrast")) found.push(`${theme}: no colours were checked`);
      for (const { id, impact, nodes } of violations) {
        if (impact !== "serious" && impact !== "critical") continue;
        found.push(`${theme}: ${id} ${nodes.map(({ html }) => html.slice(0, 160))}`);
      }
    }
    return found;
  }, within);
  violations.push(...found.map((each) => `${name}, ${each}`));
}

async function auditDialog(name, shown = DIALOG) {
  await audit(name, shown, DIALOG);
  await app.press(Key.escape);
  await gone(app, DIALOG);
}

/** Opens the menu, audits it and its button, and closes it. */
async function auditMenu(name, opener = labelled(name)) {
  await app.type(opener, Key.enter);
  await audit(
    `the menu ${name}`,
    `${MENU} [data-highlighted]`,
    `${MENU}, [aria-haspopup="menu"][aria-expanded="true"]`,
  );
  await app.press(Key.escape);
  await gone(app, MENU);
}

const TABS = {
  Conversation: "[data-row]",
  Card: ".card-skills-heading",
  Tasks: '[role="tabpanel"] :is(.task-table, .empty-state)',
  Flow: ".flow-node",
  Wire: '[role="tabpanel"] .virtual-list-row',
  Findings: '[role="tabpanel"] *',
};

audited("the welcome, every tab of the demo, and the library", async () => {
  await audit("Welcome", ".welcome");
  await picture("welcome");
  await playDemo(app, "Any");
  for (const [tab, shown] of Object.entries(TABS)) {
    await app.click(`//*[@role="tab"][starts-with(., "${tab}")]`);
    await audit(tab, shown);
  }
  await app.click(button("Library"));
  await audit("Library", ".recording-row");
});

test("with reduced motion, messages rest on the graph", async () => {
  await runCommand(app, "Flow tab");
  await app.resize(1024, 700);
  const traveller = await app.find(".flow-traveller");
  assert.ok(await app.run(() => matchMedia("(prefers-reduced-motion: reduce)").matches));
  assert.equal(await app.run((traveller) => traveller.getAnimations().length, traveller), 0);
});

test("a small window's graph still says that the demo's agents are scripted", async () => {
  await picture("small graph");
  const lines = await app.texts(".flow-node > text");
  assert.equal(lines.filter((line) => line.endsWith("(scripted)")).length, 4);
});

test("stepping back by keyboard shows the task of a delegate's frame", async () => {
  await app.waitForText(".inspector-task", "Market Analyst");
  await waitFor("the Reviewer's task", async () => {
    await app.type(labelled("Position"), Key.shift + Key.left + Key.release);
    return (await app.texts(".inspector-task")).some((text) => text.includes("Reviewer"));
  });
  await app.press("l");
  await app.waitForText(".inspector-task", "Market Analyst");
});

audited("the dialogs", async () => {
  await findCommand(app, "", "Card tab");
  await picture("palette");
  await auditDialog("Palette");
  for (const command of [
    "Show the keys",
    "Capture",
    "Paste a card",
    "Endpoint with no card",
    "Browse a registry",
    "Push receiver",
    "Check this agent",
    "Sign in",
    "Certificates",
    "Connection settings",
    "Share as a web page",
    "Export OTLP",
    "Run again",
    "Compare with",
    "Serve as stand-in",
    "Add or edit a note",
  ]) {
    await runCommand(app, command);
    await auditDialog(command);
  }
  await runCommand(app, "Present");
  await auditDialog("Presentation", `${DIALOG} .flow-node`);
});

audited("the dialogs that a control opens", async () => {
  await runCommand(app, "Card tab");
  for (const [opener, shown] of [
    ["JSON", `${DIALOG} [role="treeitem"]`],
    ["Send options", DIALOG],
    ["Compare with the stored task", `${DIALOG} [aria-busy="false"] .compare-row`],
  ]) {
    await app.type(button(opener), Key.enter);
    await auditDialog(opener, shown);
  }
  await runCommand(app, "Wire tab");

  await app.type(button("Edit and send again"), Key.enter);
  await auditDialog("Edit and send again");

  await runCommand(app, "Capture");
  await app.click(labelled("Run a program"));
  await audit("Run a program", labelled("In folder"), DIALOG);
  await submitDialog(app, { Command: "seq 200" });
  await app.click(button("Show the output"));
  await app.waitForText(labelled("Output"), "200");
  await auditDialog("Output");
  await audit("a capture in the sidebar", ".capture", ".sidebar");

  await app.click(button("Library"));
  await app.click('[aria-label^="Rename "]');
  await auditDialog("Rename");
  await app.click('//*[@class="recording-row"][contains(., "Market Analyst")]/button');
  await app.find(".lane");
});

audited("each kind of menu", async () => {
  await runCommand(app, "Flow tab");
  // Actions with icons, choices, choices with hints, and both of those with actions below.
  for (const name of ["Add an agent", "Share", "Export", "Speed", "Delivery", "Interface"]) await auditMenu(name);
  await auditMenu("Target", "[data-target]");
  await runCommand(app, "Sign in");
  await auditMenu("Method");
  await auditMenu("Add a method", button("Add a method"));
  await app.press(Key.escape);
  await gone(app, DIALOG);
});

test("Tab goes round the whole window, and shows where it is at each stop", async () => {
  await runCommand(app, "Card tab");
  await app.run(() => {
    const look = (element) =>
      [element, element.parentElement, element.parentElement.parentElement, ...element.querySelectorAll("*")]
        .flatMap((each) => [getComputedStyle(each), getComputedStyle(each, "::after")])
        .map((style) => [style.outlineStyle, style.borderColor, style.boxShadow, style.backgroundColor])
        .join();
    window.stops = [];
    document.addEventListener("keyup", () => {
      const element = document.activeElement;
      if (element !== document.body)
        stops.push({
          element,
          hasChanged: (
            (was) => () =>
              look(element) !== was
          )(look(element)),
        });
    });
  });
  await app.type(labelled("Command palette"), Key.tab);
  for (let presses = 0; presses < 120; presses++) {
    if (await app.run(() => document.activeElement.ariaLabel === "Resize the timeline")) break;
    await app.press(Key.tab);
  }
  const { panes, unmarked } = await app.run(() => {
    document.activeElement.blur();
    const shown = stops.filter(({ element }) => element.isConnected);
    return {
      panes: [".sidebar", ".address-bar", '[role="tabpanel"]', ".composer", ".inspector", ".timeline"].filter(
        (pane) => !shown.some(({ element }) => element.closest(pane)),
      ),
      unmarked: shown.filter(({ hasChanged }) => !hasChanged()).map(({ element }) => element.outerHTML.slice(0, 120)),
    };
  });
  assert.deepEqual({ unvisited: panes, unmarked }, { unvisited: [], unmarked: [] });
});

audited("the viewers, and the dialogs of a signed card, of OAuth, of push and of a registry", async (t) => {
  const lines = Array.from({ length: 200 }, (_, nth) => `${nth},line`).join("\n");
  const parts = [
    { text: `- [x] done\n\n|${"a wide heading|".repeat(20)}\n|${"-|".repeat(20)}` },
    filePart("long.py", "text/x-python", `# A comment\n${lines}`),
    filePart("long.csv", "text/csv", `number,word\n${lines}`),
    filePart("report.pdf", "application/pdf", referenceAsset("report.pdf")),
    filePart("chart.png", "image/png", referenceAsset("chart.png")),
    filePart("page.html", "text/html", "<h1>A page</h1>"),
    filePart("dump.bin", "application/octet-stream", Buffer.alloc(4096, "\0\u0001")),
    { data: { city: "Lisbon" } },
  ];
  const header = Buffer.from(JSON.stringify({ alg: "ES256", typ: "JOSE", kid: "one" })).toString("base64url");
  const cardAt = (origin) =>
    card(`${origin}/`, {
      capabilities: { streaming: true, pushNotifications: true },
      securitySchemes: {
        oauth: {
          oauth2SecurityScheme: {
            flows: {
              authorizationCode: { authorizationUrl: `${origin}/authorize`, tokenUrl: `${origin}/token`, scopes: {} },
            },
          },
        },
      },
      signatures: [{ protected: header, signature: "AAAA" }],
    });
  const agent = await scriptedAgent(
    t,
    (call) => {
      if (call.method === "SendStreamingMessage")
        call.stream({ task: { ...task("COMPLETED"), artifacts: [{ artifactId: "a1", parts }] } });
      else if (call.method) call.result({ configs: [{ id: "mine", taskId: IDS.taskId, url: `${agent.url}/hook` }] });
      else call.json([cardAt(agent.url), 7]);
    },
    cardAt,
  );
  // Tall enough for every tile to be drawn.
  await app.resize(1440, 1150);
  await runCommand(app, "New conversation");
  await gone(app, ".lane");
  await enterAddress(app, agent.url);
  await app.click(button("Verify with a key…"));
  await audit("Verify with a key", DIALOG, DIALOG);
  const key = generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey.export({ format: "jwk" });
  await writeFile(join(config, "key.json"), JSON.stringify({ ...key, kid: "one" }));
  await submitDialog(app, { "Public keys": join(config, "key.json") });
  await app.click(button("Expected bytes"));
  await auditDialog("Expected bytes", `${DIALOG} .hljs-attr`);

  await runCommand(app, "Sign in");
  await app.fill(labelled("Client ID"), "lens");
  await audit("OAuth", labelled("Client ID"), DIALOG);
  await app.click(`${DIALOG} [type="submit"]:enabled`);
  await audit("Finish in your browser", ".sign-in-prompt", DIALOG);
  await app.press(Key.escape);
  await gone(app, ".sign-in-prompt");
  await app.click(button("Cancel"));

  await send(app, "go");
  for (const [viewer, shown] of Object.entries({
    code: ".hljs-comment",
    table: '[role="cell"]',
    pdf: '.pdf-page[aria-busy="false"]',
    image: 'img[aria-busy="false"]',
    html: "iframe",
    hex: ".hex-row",
    json: '[role="treeitem"]',
  })) {
    await app.find(`${tile(viewer)} ${shown}`);
    await app.type(`${tile(viewer)} ${labelled("Enlarge")}`, Key.enter);
    await auditDialog(`the enlarged ${viewer}`, `${DIALOG} ${shown}`);
  }
  await app.type(".conversation", Key.home);
  await audit("Tiles", ".markdown-table", CONVERSATION);

  await app.click(button("Push configs…"));
  await auditDialog("Push configs", labelled("Delete mine"));
  await runCommand(app, "Browse a registry");
  await app.type(labelled("Registry location"), `${agent.url}/agents.json${Key.enter}`);
  await app.click(".registry-skipped button");
  await auditDialog("Registry", ".registry-entry");
  await app.resize(1024, 700);
});

audited("a 200-character Chinese name pushes nothing out of a small window", async (t) => {
  const name = "跨境電子商務市場研究與供應鏈風險分析助理".repeat(10);
  const skills = [1, 2].map((id) => ({ id: `${id}`, name, description: name, tags: [name], examples: [name] }));
  const agent = await scriptedAgent(
    t,
    (call) => call.stream({ task: task("COMPLETED", name) }),
    (origin) => card(`${origin}/`, { name, description: name, skills }),
  );
  await runCommand(app, "New conversation");
  await gone(app, ".lane");
  await enterAddress(app, agent.url);
  await app.find('[placeholder^="Message 跨境"]');
  await send(app, name);
  await app.find(taskIn("completed"));
  for (const tab of ["Conversation", "Card", "Flow", "Wire"]) {
    await runCommand(app, `${tab} tab`);
    await app.find(TABS[tab]);
    await picture(`chinese ${tab}`);
    const overflowing = await app.run(() =>
      [...document.querySelectorAll(".workbench, .sidebar, .inspector, .composer, .virtual-list-scroller")]
        .filter((pane) => !pane.matches('[role="tree"]') && pane.scrollWidth > pane.clientWidth + 1)
        .map((pane) => pane.className),
    );
    violations.push(...overflowing.map((pane) => `${tab}: ${pane} overflows`));
  }
  await runCommand(app, "Compare with");
  await app.click(`${DIALOG} .recording-row > button:enabled`);
  await audit("Compare", ".compare .virtual-list-row");
  await app.run(() => {
    document.documentElement.dataset.theme = "dark";
  });
  await findCommand(app, "供應鏈");
  await picture("chinese palette");
  await auditDialog("Palette");
});
