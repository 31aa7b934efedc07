// Opens files from disk in the Chromium that is on PATH, with the network off.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectRoot } from "./binaries.mjs";
import { PATIENCE_MS } from "./wait.mjs";

const { chromium } = createRequire(join(projectRoot, "ui/package.json"))("playwright-core");

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Ubuntu's Chromium is a snap, which sees neither the system's /tmp nor hidden folders. Files for it go here. */
export const browserFolder = join(projectRoot, "tests/screenshots/pages");

export function launchChromium() {
  const candidates = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error(`None of ${NAMES.join(", ")} is on PATH`);
  return chromium.launch({ executablePath, args: FLAGS, downloadsPath: browserFolder });
}

/**
 * `page` is Playwright's. `mishaps` gathers every request for anything but the file and its own bytes, and every error,
 * among them whatever the content security policy refused. `find` and `run` are as a window's, for its helpers.
 */
export async function openFile(browser, path, options = {}) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const mishaps = [];
  context.on("request", (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) mishaps.push(request.url());
  });
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  await page.goto(url);
  return {
    page,
    mishaps,
    find: (selector) => page.waitForSelector(selector),
    run: (script, argument) => page.evaluate(script, argument),
    close: () => context.close(),
  };
}
