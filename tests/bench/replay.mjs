// A large recording in a new window: open, seek and search.

import { button, Key, labelled } from "../support/window.mjs";
import { EVENTS, percentile, repeat } from "./measure.mjs";
import { record } from "./programs.mjs";
import { atMost, printRow } from "./report.mjs";
import { restartWith, settle, timeOpen, timePaste, timePress, withWindow } from "./windows.mjs";

const SCRUBBER = labelled("Position");
const SEEKS_PER_RUN = 20;

/** Near the end, so that a search has the whole recording to read. */
const SOUGHT = String(EVENTS - 1).padStart(7, "0");

/** Park and Miller's generator, so that every benchmark seeks to the same places. */
function seededRandom() {
  const MODULUS = 2 ** 31 - 1;
  let state = 123_456_789;
  return () => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
}

async function timeSeeks(app, random) {
  const seeks = [];
  while (seeks.length < SEEKS_PER_RUN) {
    // A press close to the end lands on the last frame, where the scrubber already is.
    const fraction = 0.02 + 0.88 * random();
    seeks.push((await timePress(app, SCRUBBER, fraction, ["position", EVENTS, false])).time);
    // Events arrive in bursts, so two places can be one frame. From the end, every press has something to change.
    await app.type(SCRUBBER, Key.end);
    await app.run((goal) => window.bench.until(goal), ["position", EVENTS, true]);
  }
  return seeks;
}

async function timeWireSearch(app, query) {
  const frames = `${labelled("Frames")} [role="option"]`;
  await app.click(button("Wire"));
  await app.find(frames);
  // A frame's preview is cut before its text, so the match is known by its kind.
  return (await timePaste(app, labelled("Search the wire"), query, ["only match", frames, "update"])).time;
}

async function timeLibrarySearch(app, query) {
  await settle(app);
  await app.click(button("Library"));
  await app.find(".recording-row");
  return (await timePaste(app, labelled("Search all recordings"), query, ["only match", ".recording-hit", query])).time;
}

const job = (workload, word) => async (url) => {
  const [text, query] = [`${workload} ${EVENTS}`, `${word} ${SOUGHT}`];
  const [file, random] = [await record(url, text), seededRandom()];
  const withRecording = (use) => withWindow([], (app) => restartWith(app, file).then(() => use(app)));
  const { open, seeks, wire, library } = await repeat(async () => ({
    ...(await withRecording(async (app) => ({
      open: (await timeOpen(app, text, ["position", EVENTS, true])).time,
      seeks: await timeSeeks(app, random),
      wire: await timeWireSearch(app, query),
    }))),
    // In a window of its own, so that the search does not find the recording already in memory.
    library: await withRecording((app) => timeLibrarySearch(app, query)),
  }));
  printRow(`\`${text}\`, open`, open, { target: atMost(1000) });
  printRow(`\`${text}\`, seek, p50`, percentile(seeks, 50));
  printRow(`\`${text}\`, seek, p95`, percentile(seeks, 95), { target: atMost(50) });
  printRow(`\`${text}\`, search in Wire`, wire, { target: atMost(200) });
  printRow(`\`${text}\`, search in the library`, library, { target: atMost(200) });
};

export const replay = {
  title: "Open, seek and search",
  jobs: { chunks: job("chunks", "chunk"), statuses: job("statuses", "status") },
};
