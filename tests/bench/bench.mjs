// Times the window and the command line on the load agent's workloads, and prints medians as Markdown tables.
// curl reads the same stream in the same run, as the floor. For a tiny workload, its time is mostly its own start.
// A word picks workloads, such as "replay". BENCH_RUNS and BENCH_EVENTS, the size of a recording, make a run shorter.

import { cpus } from "node:os";
import { startLoadAgent } from "../support/agents.mjs";
import { cliBinary } from "../support/binaries.mjs";
import { millis, percentile, printRow, RUNS, timeProgram } from "./measure.mjs";
import { printReplayTable, REPLAY_WORKLOADS } from "./replay.mjs";
import { timeWindow } from "./time-window.mjs";

const WORKLOADS = [
  { text: "chunks 10000", until: "last text on screen" },
  { text: "chunks 50000", until: "last text on screen" },
  { text: "statuses 50000", until: "last text on screen" },
  { text: "image 25", until: "image decoded" },
  { text: "pdf 2", until: "first page drawn" },
  { text: "pdf 1000", until: "first page drawn" },
  { text: "json 10", until: "tree browsable" },
];

function timeCurl(url, text) {
  const message = { messageId: "bench", role: "ROLE_USER", parts: [{ text }] };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } });
  return timeProgram("curl", ["--silent", "--show-error", "--fail", "--noproxy", "*", "--data", call, url]);
}

async function measure(url, { text, until }) {
  // The agent builds a large payload on the first request for it.
  await timeCurl(url, text);
  const runs = [];
  while (runs.length < RUNS) {
    runs.push({
      curl: await timeCurl(url, text),
      cli: await timeProgram(cliBinary, ["send", "-a", url, "--text", text, "--stream"]),
      ...(await timeWindow(url, text, until)),
    });
  }
  return (figure) =>
    percentile(
      runs.map((run) => run[figure]),
      50,
    );
}

async function printLiveTable(url, workloads) {
  console.log();
  printRow("Workload", "curl", "Command line", "× curl", "Window, until", "Window", "× curl", "Longest frame gap");
  printRow("---", "---:", "---:", "---:", "---", "---:", "---:", "---:");
  for (const workload of workloads) {
    const median = await measure(url, workload);
    const againstCurl = (figure) => [millis(median(figure)), (median(figure) / median("curl")).toFixed(1)];
    printRow(
      `\`${workload.text}\``,
      millis(median("curl")),
      ...againstCurl("cli"),
      workload.until,
      ...againstCurl("shown"),
      millis(median("longestGap")),
    );
  }
}

const isPicked = (name) => name.includes(process.argv[2] ?? "");
const [live, replayed] = [WORKLOADS.filter(({ text }) => isPicked(text)), REPLAY_WORKLOADS.filter(isPicked)];
const agent = await startLoadAgent();
console.log(`Medians of ${RUNS} runs, each in a new window under Xvfb, on ${cpus().length} × ${cpus()[0].model}.`);
if (live.length > 0) await printLiveTable(agent.url, live);
if (replayed.length > 0) await printReplayTable(agent.url, replayed);
await agent.stop();
