// Ten times the events, in time and in peak memory. Each size is run once.

import { taskIn } from "../support/workbench.mjs";
import { EVENTS } from "./measure.mjs";
import { countChunks, newPath, sendArgs, weighLens } from "./programs.mjs";
import { atLeastTimes, atMostTimes, count, megabytes, printRow } from "./report.mjs";
import { peakMemory } from "./usage.mjs";
import { recordingOf, timeSend, withWindow } from "./windows.mjs";

const LARGE = 10 * EVENTS;

/** Ten times, and a tenth more for the noise of a single run. */
const LINEAR = atMostTimes(11);

function printGrowth(work, small, large) {
  const [title, name] = [`\`chunks ${LARGE}\`, ${work}`, `\`chunks ${EVENTS}\``];
  printRow(title, large.time, { beside: [name, small.time], target: LINEAR });
  printRow(`${title}, peak memory`, large.peak, { format: megabytes, beside: [name, small.peak], target: LINEAR });
}

function printKept(by, kept) {
  const options = { format: count, beside: ["sent", LARGE], target: atLeastTimes(1) };
  printRow(`\`chunks ${LARGE}\`, chunks recorded in order by ${by}`, kept, options);
}

async function command(url) {
  async function measure(events) {
    const file = newPath();
    const send = await weighLens(sendArgs(url, `chunks ${events}`, file));
    return { send, show: await weighLens("show", file), kept: await countChunks(file, events) };
  }
  const [small, large] = [await measure(EVENTS), await measure(LARGE)];
  printGrowth("`send --stream --record`", small.send, large.send);
  printGrowth("`show`", small.show, large.show);
  printKept("the command line", large.kept);
}

async function window(url) {
  const measure = (events) =>
    withWindow([url], async (app) => {
      const { time } = await timeSend(app, `chunks ${events}`);
      await app.find(`${taskIn("completed")}, .pinned-heading [data-state="completed"]`);
      return { time, peak: peakMemory(app), kept: await countChunks(recordingOf(app), events) };
    });
  const [small, large] = [await measure(EVENTS), await measure(LARGE)];
  printGrowth("send to last text on screen", small, large);
  printKept("the window", large.kept);
}

export const growth = { title: "Growth", jobs: { command, window } };
