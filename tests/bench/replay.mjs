// Times what can be done with a large recording, in the window and on the command line.

import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cliBinary } from "../support/binaries.mjs";
import { millis, percentile, printRow, RUNS, timeProgram } from "./measure.mjs";
import { timeReplay } from "./time-replay.mjs";

const EVENTS = Number(process.env.BENCH_EVENTS ?? 100_000);
const SEEKS_PER_RUN = 40;

/** Each row's title, the figure that it shows and the percentile of that over all runs. */
const ROWS = [
  ["Window: open, from the click to the last rows painted", "open", 50],
  ["Window: seek, from the press to its rows painted, p50", "seeks", 50],
  ["Window: seek, p95", "seeks", 95],
  ["Library search, from the call to its answer: the first", "firstSearch", 50],
  ["Library search: a later one", "laterSearch", 50],
  ["`show`", "show", 50],
  ["`diff` with a second recording of the workload", "diff", 50],
  ["`export --format har`", "export", 50],
  ["`import` of that HAR", "import", 50],
];

export const REPLAY_WORKLOADS = ["replay chunks", "replay statuses"];

/** Park and Miller's generator, so that every benchmark seeks to the same places. */
function seededRandom() {
  const MODULUS = 2 ** 31 - 1;
  let state = 123_456_789;
  return () => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
}

async function measure(url, text, folder) {
  const lens = (...args) => timeProgram(cliBinary, args);
  const [file, twin, har, imported] = ["a.a2alens", "b.a2alens", "a.har", "c.a2alens"].map((name) =>
    join(folder, name),
  );
  for (const path of [file, twin]) await lens("send", "-a", url, "--text", text, "--stream", "--record", path);
  const random = seededRandom();
  const runs = [];
  while (runs.length < RUNS) {
    runs.push({
      show: await lens("show", file),
      diff: await lens("diff", file, twin),
      export: await lens("export", file, "--format", "har", "--out", har),
      import: await lens("import", har, "--record", imported),
      ...(await timeReplay(file, EVENTS, Array.from({ length: SEEKS_PER_RUN }, random))),
    });
    await rm(imported);
  }
  return { text, runs, bytes: (await stat(file)).size };
}

export async function printReplayTable(url, workloads) {
  const columns = [];
  for (const workload of workloads) {
    const folder = await mkdtemp(join(tmpdir(), "a2a-lens-bench-"));
    const text = `${workload.split(" ")[1]} ${EVENTS}`;
    columns.push(await measure(url, text, folder).finally(() => rm(folder, { recursive: true })));
  }
  console.log(`\nSeeks are ${RUNS * SEEKS_PER_RUN} presses at seeded random places on the scrubber.\n`);
  printRow("A recording of", ...columns.map(({ text }) => `\`${text}\``));
  printRow("---", ...columns.map(() => "---:"));
  printRow("Size of the file", ...columns.map(({ bytes }) => `${(bytes / 1e6).toFixed(1)} MB`));
  for (const [title, figure, percent] of ROWS) {
    const times = columns.map(({ runs }) => runs.flatMap((run) => run[figure]));
    printRow(title, ...times.map((column) => millis(percentile(column, percent))));
  }
}
