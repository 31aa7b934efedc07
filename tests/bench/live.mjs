// A message is sent from a new window, and the answer is watched as it arrives.

import assert from "node:assert/strict";
import { MESSAGE } from "../support/workbench.mjs";
import { answerTo, sentTimes } from "./caller.mjs";
import { percentile, repeat, scaled, scaledCount } from "./measure.mjs";
import { lensOutput, timeCurl, timeHandler } from "./programs.mjs";
import { atMost, atMostTimes, fasterBy, printRow } from "./report.mjs";
import { LAST_TEXT, recordingOf, SEND, settle, THE_WINDOW, timeSend, withEmptyWindow, withWindow } from "./windows.mjs";

const SMOOTH = atMost(100);

/** The A2A Inspector's commit of November 2025 on `image 25`, on two cores. It is not run here. */
const INSPECTOR_IMAGE_MS = 13_000;

export const printGap = (work, longestGap) =>
  printRow(`${work}, longest gap between frames`, longestGap, { target: SMOOTH });

/** Prints a workload's time beside that of a floor, which is curl unless another is given. Resolves to the time. */
export async function compareSend(url, text, { goal = LAST_TEXT, floor, target, runs } = {}) {
  const [floorName, timeFloor] = floor ?? ["curl", () => timeCurl(url, text)];
  const { time, longestGap, floorTime } = await repeat(async () => {
    const floorTime = await timeFloor();
    // The agent builds a large payload on the first request for it, and keeps only the latest.
    if (floor) await timeCurl(url, text);
    return { floorTime, ...(await withWindow([url], (app) => timeSend(app, text, goal))) };
  }, runs);
  printRow(`\`${text}\`, send to ${goal[0]}`, time, { beside: [floorName, floorTime], target });
  printGap(`\`${text}\``, longestGap);
  return time;
}

/** Runs in the empty window. */
async function timeDecode() {
  const start = performance.now();
  const image = Object.assign(new Image(600), { src: "/image.png" });
  await image.decode();
  document.body.append(image);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}

async function image(url) {
  const text = `image ${scaled(25)}`;
  const png = Buffer.from(JSON.parse(await answerTo(url, text)).result.task.artifacts[0].parts[0].raw, "base64");
  const timeEmpty = () => withEmptyWindow((app) => settle(app).then(() => app.run(timeDecode)), { png });
  const floor = ["empty window", timeEmpty];
  const time = await compareSend(url, text, { goal: ["decoded"], floor, target: atMostTimes(3) });
  const beside = ["A2A Inspector of November 2025 on `image 25`, quoted", INSPECTOR_IMAGE_MS];
  printRow(`\`${text}\`, send to decoded`, time, { beside, target: fasterBy(15) });
}

async function json(url) {
  const text = `json ${scaled(10)}`;
  await timeCurl(url, text);
  const time = await compareSend(url, text, { goal: ["browsable"] });
  const beside = ["Handler's command line", await timeHandler(url, text)];
  printRow(`\`${text}\`, send to browsable`, time, { beside, target: fasterBy(10) });
}

function pdf(url) {
  const goal = ["first page"];
  const floor = ["`pdf 2`", () => withWindow([url], async (app) => (await timeSend(app, "pdf 2", goal)).time)];
  return compareSend(url, `pdf ${scaledCount(1000)}`, { goal, floor, target: atMostTimes(2) });
}

/** Runs in the page. Sends, and notes when each chunk was painted and how long each key took to be. */
function watchPaced(send, field, events) {
  const { until, nextFrame, afterPaint, latestNumber } = window.bench;
  window.keyDelays = [];
  field.addEventListener("keydown", async ({ timeStamp }) => {
    await nextFrame().then(afterPaint);
    window.keyDelays.push(performance.now() - timeStamp);
  });
  async function notePaints() {
    const paintedAt = [];
    while (paintedAt.length < events) {
      await nextFrame();
      const latest = latestNumber();
      await afterPaint();
      while (paintedAt.length < latest) paintedAt.push(Date.now());
    }
    return paintedAt;
  }
  window.timed = Promise.all([notePaints(), until(["last text on screen"], () => send.click())]);
  field.focus();
}

async function timePaced(app, events, rate) {
  const KEYS_A_SECOND = 10;
  const typed = "".padEnd(Math.ceil((0.8 * KEYS_A_SECOND * events) / rate), "and then what ");
  await app.fill(MESSAGE, `paced ${events} ${rate}`);
  await app.xdotool(...THE_WINDOW, "windowfocus", "--sync");
  await settle(app);
  const field = await app.find(MESSAGE);
  await app.run(watchPaced, await app.find(SEND), field, events);
  await app.waitFor("an empty composer", (field) => field.value === "", field);
  await app.xdotool("type", "--delay", 1000 / KEYS_A_SECOND, typed);
  const [paintedAt, { longestGap }] = await app.run(() => window.timed);
  await app.waitFor("every key", (field, typed) => field.value === typed, field, typed);

  const sentAt = sentTimes(await lensOutput("export", recordingOf(app), "--format", "har", "--out", "-"));
  assert.equal(sentAt.length, events, `${sentAt.length} of ${events} events were recorded`);
  const delays = sentAt.map((time, index) => paintedAt[index] - time);
  return { delays, longestGap, keyDelays: await app.run(() => window.keyDelays) };
}

async function paced(url) {
  const [events, rate] = [scaledCount(10_000), 1000];
  const { delays, keyDelays, longestGap } = await repeat(() =>
    withWindow([url], (app) => timePaced(app, events, rate)),
  );
  const work = `\`paced ${events} ${rate}\``;
  printRow(`${work}, event sent to painted, p50`, percentile(delays, 50));
  printRow(`${work}, event sent to painted, p95`, percentile(delays, 95), { target: SMOOTH });
  printRow(`${work}, key pressed to painted, p95`, percentile(keyDelays, 95), { target: SMOOTH });
  printGap(work, longestGap);
}

const stream = (name) => (url) => compareSend(url, `${name} ${scaledCount(50_000)}`, { target: atMostTimes(5) });

export const live = {
  title: "Live in the window",
  jobs: {
    chunks: stream("chunks"),
    statuses: stream("statuses"),
    progress: stream("progress"),
    image,
    json,
    pdf,
    paced,
  },
};
