// What leaves the window for another program stays data. viewers.test.mjs has what is shown within it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { stubBrowser } from "../support/browser.mjs";
import { scratch, scratchFolder } from "../support/cli.mjs";
import { fenced } from "../support/fence.mjs";
import { card, chunk, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { PATIENCE_MS } from "../support/wait.mjs";
import { button, Key } from "../support/window.mjs";
import { send, taskIn, windowFor } from "../support/workbench.mjs";

/** Each part would leave a file in the current folder, if a shell took it for anything but text. */
const SHELL_TRAP = "'$(>one)';>two;'`>three`\"$(>four)\\'";

test("hostile links and requests", async (t) => {
  const browser = stubBrowser();
  const links = { file: `file://${scratch}`, data: "data:text/html,x", custom: "a2a-lens-test:x", option: "--help" };
  const agent = await scriptedAgent(
    t,
    (call) => {
      const text = Object.entries({ ...links, web: `${agent.url}/page` }).map(([name, url]) => `[${name}](${url})`);
      call.stream({ task: task("WORKING") }, chunk(text.join("\n\n")), status("COMPLETED"));
    },
    (origin) => card(`${origin}/'$(touch$IFS'five')';touch$IFS'six';'[1-2]`),
  );
  const app = await windowFor(t, { args: [agent.url], env: browser.env });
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
});
