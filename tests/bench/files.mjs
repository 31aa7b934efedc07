// Commands that read a large recording, and the page that one of them writes.

import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { browserFolder, launchChromium, openFile } from "../support/chromium.mjs";
import { EVENTS, repeat, using } from "./measure.mjs";
import { newPath, record, timeLens } from "./programs.mjs";
import { megabytes, printRow } from "./report.mjs";
import { installWatchers } from "./watchers.mjs";
import { LAST_TEXT } from "./windows.mjs";

const TEXT = `chunks ${EVENTS}`;

const printSize = (work, path) => printRow(work, statSync(path).size / 1e6, { format: megabytes });
const exportArgs = (file, format, out = newPath(format)) => ["export", file, "--format", format, "--out", out];

async function printTime(work, makeArgs) {
  printRow(work, (await repeat(async () => ({ time: await timeLens(makeArgs()) }))).time);
}

const reading = (command) => async (name, make) => {
  const file = await make();
  await printTime(`${name}, \`${command}\``, () => [command, file]);
};

/** Each takes the name of a kind of recording, and a function that makes one. */
export const COMMANDS = {
  show: reading("show"),
  check: reading("check"),
  async diff(name, make) {
    const files = [await make(), await make()];
    await printTime(`${name}, \`diff\` with a second recording`, () => ["diff", ...files]);
  },
  async export(name, make) {
    const file = await make();
    printSize(`${name}, size of the recording`, file);
    for (const format of ["html", "har", "otlp", "mermaid"]) {
      await printTime(`${name}, \`export --format ${format}\``, () => exportArgs(file, format));
    }
  },
  async import(name, make) {
    const har = newPath("har");
    await timeLens(exportArgs(await make(), "har", har));
    await printTime(`${name}, \`import\` of its HAR`, () => ["import", har, "--record", newPath()]);
  },
};

async function timePage(browser, path) {
  return using(openFile(browser, path), async ({ run }) => {
    await run(installWatchers);
    // A page's clock starts with the navigation to it.
    return { time: await run((goal) => window.bench.until(goal).then(() => performance.now()), LAST_TEXT) };
  });
}

async function page(url) {
  const path = join(browserFolder, "bench.html");
  mkdirSync(browserFolder, { recursive: true });
  await timeLens(exportArgs(await record(url, TEXT), "html", path));
  try {
    printSize(`\`${TEXT}\`, size of the exported page`, path);
    const { time } = await using(launchChromium(), (browser) => repeat(() => timePage(browser, path)));
    printRow(`\`${TEXT}\`, the page opened in Chromium, to last text on screen`, time);
  } finally {
    rmSync(path);
  }
}

const jobs = Object.entries(COMMANDS).map(([word, run]) => [
  word,
  (url) => run(`\`${TEXT}\``, () => record(url, TEXT)),
]);

export const files = { title: "Commands on a recording", jobs: { ...Object.fromEntries(jobs), page } };
