// What leaves the window stays data, and little can leave it. viewers.test.mjs has what is shown within it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { stubBrowser } from "../support/browser.mjs";
import { scratch, scratchFolder } from "../support/cli.mjs";
import { fenced } from "../support/fence.mjs";
import { filePart } from "../support/mock-agent.mjs";
import { artifact, card, chunk, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { PATIENCE_MS } from "../support/wait.mjs";
import { button, Key } from "../support/window.mjs";
import { CONVERSATION, saveAllIn, send, taskIn, windowFor } from "../support/workbench.mjs";

/** Each part would leave a file in the current folder, if a shell took it for anything but text. */
const SHELL_TRAP = "'$(>one)';>two;'`>three`\"$(>four)\\'";

const NAMES = ["../up.txt", "..\\back.txt", join(scratch, "absolute.txt"), ".hidden", "mine.txt"];

test("hostile links, requests and file names", async (t) => {
  const browser = stubBrowser();
  const links = { file: `file://${scratch}`, data: "data:text/html,x", custom: "a2a-lens-test:x", option: "--help" };
  const agent = await scriptedAgent(
    t,
    (call) => {
      const text = Object.entries({ ...links, web: `${agent.url}/page` }).map(([name, url]) => `[${name}](${url})`);
      const files = NAMES.map((name) => filePart(name, "text/plain", "Theirs"));
      const answer = [artifact("files", files), chunk(text.join("\n\n"))];
      call.stream({ task: task("WORKING") }, ...answer, status("COMPLETED"));
    },
    (origin) => card(`${origin}/'$(touch$IFS'five')';touch$IFS'six';'[1-2]`),
  );
  const app = await windowFor(t, { args: [agent.url], env: { ...browser.env, HOME: scratchFolder("home") } });
  await send(app, SHELL_TRAP);
  await app.find(taskIn("completed"));

  await t.test("a copied curl command runs nothing but curl, and sends the same request", async () => {
    await app.click(button("Wire"));
    await app.click(`//*[@aria-label="Exchanges"]//*[@role="option"][contains(., "stream")]`);
    await app.click(button("Copy as curl"));
    await app.waitForText('[role="status"]', "Copied the curl command");
    const cwd = scratchFolder("shell");
    const options = { cwd, env: { ...process.env, ...fenced, DISPLAY: app.display }, timeout: PATIENCE_MS };
    const { stdout: command } = await promisify(execFile)("xclip", ["-out", "-selection", "clipboard"], options);
    await promisify(execFile)("sh", ["-c", command], options);
    const [first, ...again] = agent.calls.map(({ request, body }) => [request.url, body]);
    assert.deepEqual([again, readdirSync(cwd)], [[first], []]);
  });

  await t.test("only a link to the web is handed to the system", async () => {
    await app.click(button("Conversation"));
    const follow = (name) => app.type(`//*[@role="link"][.="${name}"]`, Key.enter);
    for (const [name, url] of Object.entries(links)) {
      await follow(name);
      await app.waitForText('[role="alert"]', url);
    }
    await follow("web");
    await browser.nextUrl();
    assert.deepEqual(browser.opened(), [`${agent.url}/page`]);
  });

  await t.test("saved files stay in the chosen folder, and replace nothing", async () => {
    const outer = scratchFolder("saved");
    const folder = join(outer, "chosen");
    mkdirSync(folder);
    writeFileSync(join(folder, "mine.txt"), "Mine");
    await app.run((list) => list.scrollTo(0, 0), await app.find(`${CONVERSATION}[role="region"]`));
    await app.type(`//header[strong="files"]${button("Save all")}`, Key.enter);
    await saveAllIn(app, folder);
    await app.waitForText('[role="status"]', "Saved in");
    assert.deepEqual(
      readdirSync(outer, { recursive: true }).sort(),
      ["", "absolute.txt", "back.txt", "hidden", "mine (2).txt", "mine.txt", "up.txt"].map((name) =>
        join("chosen", name),
      ),
    );
    assert.equal(readFileSync(join(folder, "mine.txt"), "utf8"), "Mine");
  });

  await t.test("the page itself can reach no server, add no script and use no other part of Tauri", async () => {
    const callsBefore = agent.calls.length;
    const outcomes = await app.run(async (url) => {
      const broken = (attempt) =>
        new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective), { once: true });
          attempt();
        });
      const add = (tag, fields) => document.head.append(Object.assign(document.createElement(tag), fields));
      return [
        await broken(() => fetch(url, { mode: "no-cors" }).catch(() => {})),
        await broken(() => add("img", { src: url })),
        await broken(() => add("script", { text: "window.ran = true" })),
        "ran" in window,
        await window.__TAURI_INTERNALS__.invoke("plugin:window|title").catch((refusal) => /not allowed/.test(refusal)),
      ];
    }, `${agent.url}/spy`);
    assert.deepEqual(outcomes, ["connect-src", "img-src", "script-src-elem", false, true]);
    assert.equal(agent.calls.length, callsBefore);
  });
});
